// A lesson's text opens over the page while it is typed in (learn.css). This closes it again.

import { isEntering } from "./fields.js";

const BOX = ".st-key-lesson-text textarea";
const DONE = ".st-key-lesson-text .ws-done";

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(BOX)) return;
  event.target.toggleAttribute("data-closed", isEntering(event) || event.key === "Escape");
}, { capture: true });
for (const kind of ["focusin", "pointerdown"]) {
  document.addEventListener(kind, ({ target }) => target.removeAttribute?.("data-closed"));
}

// The box stays open until the click, which would otherwise land on whatever it had covered.
document.addEventListener("mousedown", (event) => {
  if (event.target.matches(DONE)) event.preventDefault();
});
document.addEventListener("click", ({ target }) => {
  if (target.matches(DONE)) document.querySelector(BOX).blur();
});
