// Mouse, touch and keys on a plot, reduced to: hover, tap, drag, release and zoom.

const TAP = 6; // pixels that a finger may slip and still have tapped

export function listen(stage, plot) {
  const pointers = new Map();
  let travelled = 0;
  const at = (event) => {
    const box = stage.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  };
  const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

  stage.addEventListener("pointerdown", (event) => {
    if (!plot.meta.plane || event.button) return;
    travelled = pointers.size ? Infinity : 0;
    pointers.set(event.pointerId, at(event));
    stage.setPointerCapture(event.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    const [now, before] = [at(event), pointers.get(event.pointerId)];
    if (!before) return plot.hover(now);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, now);
    travelled += apart(now, before);
    if (other) plot.zoom(apart(now, other) / (apart(before, other) || 1), other);
    else if (travelled > TAP) plot.drag(before, now, event.shiftKey);
  });
  stage.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    if (travelled <= TAP) plot.tap(at(event), event.pointerType === "touch" ? 28 : 14);
    else plot.release();
  });
  stage.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  stage.addEventListener("pointerleave", () => plot.hover(null));

  // Only the map takes the wheel from the page. A pinch on a trackpad arrives as Ctrl and wheel.
  const wheel = (event) => {
    if (!plot.meta.cloud && !(plot.meta.plane && event.ctrlKey)) return;
    event.preventDefault();
    plot.zoom(Math.exp(-Math.max(-120, Math.min(120, event.deltaY * (event.deltaMode ? 30 : 1))) / 260), at(event));
  };
  stage.addEventListener("wheel", wheel, { passive: false });

  stage.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] }[event.key];
    const factor = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 }[event.key];
    if (step) plot.drag({ x: 0, y: 0 }, { x: step[0], y: step[1] }, event.shiftKey);
    if (factor) plot.zoom(factor);
    if (step || factor) event.preventDefault();
  });
}
