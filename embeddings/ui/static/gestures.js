// Mouse, touch and keys on a figure, reduced to: hover, tap, drag, release, pan and zoom.

import { clamp, distance } from "./dom.js";

const TAP_SLIP = 6; // pixels that a finger may slip and still have tapped
const KEY_STEPS = {
  ArrowLeft: { x: 60, y: 0 },
  ArrowRight: { x: -60, y: 0 },
  ArrowUp: { x: 0, y: 60 },
  ArrowDown: { x: 0, y: -60 },
};
const KEY_ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };

export function listen(figure) {
  const { stage, pointer } = figure;
  const presses = new Presses(figure);
  const on = (kind, handle) => {
    const onceDrawn = (event) => {
      if (figure.meta.plane && figure.scale) handle(event);
    };
    stage.addEventListener(kind, onceDrawn, { passive: false });
  };
  on("pointerdown", (event) => presses.begin(event));
  on("pointermove", (event) => presses.move(event));
  on("pointerup", (event) => presses.end(event));
  on("pointercancel", (event) => presses.pixels.delete(event.pointerId));
  on("pointerleave", (event) => {
    if (event.pointerType !== "touch") pointer.hover(null); // a finger leaves after every tap
  });
  on("wheel", (event) => turnWheel(figure, event));
  on("keydown", (event) => pressKey(figure, event));
}

function pixelOfEvent(event, stage) {
  const box = stage.getBoundingClientRect();
  return { x: event.clientX - box.left, y: event.clientY - box.top };
}

// The mouse button or the fingers that are down.
class Presses {
  pixels = new Map(); // where each was last seen, by its pointerId
  travelled = 0;

  constructor(figure) {
    this.figure = figure;
  }

  begin(event) {
    if (event.button !== 0) return;
    const { stage } = this.figure;
    const isSecondFinger = this.pixels.size > 0;
    this.travelled = isSecondFinger ? Infinity : 0; // two fingers are never a tap
    this.pixels.set(event.pointerId, pixelOfEvent(event, stage));
    stage.setPointerCapture(event.pointerId);
  }

  move(event) {
    const { stage, pointer, holdsFinger } = this.figure;
    const now = pixelOfEvent(event, stage);
    const before = this.pixels.get(event.pointerId);
    if (!before) return pointer.hover(now);
    this.pixels.set(event.pointerId, now);
    this.travelled += distance(now, before);

    const otherFinger = [...this.pixels.values()].find((pixel) => pixel !== now);
    const isScrolling = event.pointerType === "touch" && !holdsFinger;
    if (otherFinger) {
      this.pinch(before, now, otherFinger);
    } else if (this.travelled > TAP_SLIP && !isScrolling) {
      pointer.drag(before, now, { mustPan: event.shiftKey });
    }
  }

  // What lay halfway between the two fingers stays halfway between them.
  pinch(before, now, other) {
    const { camera } = this.figure;
    const halfway = ({ x, y }) => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    camera.pan(halfway(before), halfway(now));
    camera.zoom(distance(now, other) / (distance(before, other) || 1), halfway(now));
  }

  end(event) {
    if (!this.pixels.delete(event.pointerId)) return;
    const { stage, pointer } = this.figure;
    const reach = event.pointerType === "touch" ? 28 : 14;
    if (this.travelled <= TAP_SLIP) pointer.tap(pixelOfEvent(event, stage), reach);
    else pointer.release();
  }
}

// Only the map takes the wheel from the page. A pinch on a trackpad arrives as Ctrl and wheel.
function turnWheel(figure, event) {
  if (!figure.cloud && !event.ctrlKey) return;
  event.preventDefault();
  const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
  const turned = clamp(isInPixels ? event.deltaY : 30 * event.deltaY, -120, 120);
  figure.camera.zoom(Math.exp(-turned / 260), pixelOfEvent(event, figure.stage));
}

function pressKey({ camera, pointer }, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return; // the browser's own zoom, and Back
  if (event.key in KEY_STEPS) {
    pointer.drag({ x: 0, y: 0 }, KEY_STEPS[event.key], { mustPan: event.shiftKey });
    event.preventDefault();
  } else if (event.key in KEY_ZOOMS) {
    camera.zoom(KEY_ZOOMS[event.key]);
    event.preventDefault();
  }
}
