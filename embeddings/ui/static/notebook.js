// The boxes and buttons of a notebook, wherever they are: what is typed is saved as it is typed,
// and a button waits for that before it tells Python.

import { outbox } from "./outbox.js";

const CLICKER = { PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back" };
const USES_ARROWS = 'input, textarea, [tabindex="0"]:not(section), [role="radio"], [role="slider"]';
const SAYS = {
  saved: "Saved",
  sending: "Saving…",
  offline: "No connection. Kept on this device, to be saved when it is back.",
};

let stepShown;
let hasTakenOver = false; // whether the visitor has clicked or typed since that step came

export function show({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ws-notebook");
  if (!root) return;
  if (root.drawn !== data.html) redraw(root, data.html);
  const step = root.querySelector(".ws-strip")?.dataset.at;
  if (step && step !== stepShown) [stepShown, hasTakenOver] = [step, false];
  for (const box of root.querySelectorAll("[data-box]")) {
    const text = outbox.newerThan(box.dataset.box, data.revision) ?? data.texts[box.dataset.box];
    if (box.value !== text) box.value = text;
  }
  root.oninput = ({ target }) => {
    root.lastBox = target.dataset.box;
    outbox.put(target.dataset.box, target.value);
  };
  root.onclick = (event) => press(event, root, setTriggerValue);
  root.onkeydown = ({ key, target }) => {
    if (key === "Enter" && target.dataset.enter) root.querySelector(target.dataset.enter).click();
  };
  root.lastBox ??= [...root.querySelectorAll("[data-box]")].map((box) => box.dataset.box).find((
    key,
  ) => outbox.holds(key));
  report();
}

// Whoever is typing, or pressing one button again and again, keeps their place.
function redraw(root, html) {
  const active = root.contains(document.activeElement) ? document.activeElement : null;
  const { box, action } = active?.dataset ?? {};
  const selection = [active?.selectionStart, active?.selectionEnd];
  const value = active?.value;
  root.innerHTML = root.drawn = html;
  root.lastBox = undefined;
  const same = root.querySelector(box ? `[data-box="${box}"]` : `[data-action="${action}"]`);
  same?.focus({ preventScroll: true });
  if (same && box) {
    same.value = value;
    same.setSelectionRange(...selection);
  }
}

// A button that `copies` a notebook, to hand in or download, also needs every box to be accepted.
async function press(event, root, tell) {
  const pressed = event.target.closest("[data-action], [data-download]");
  if (!pressed || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const isSaved = await outbox.flush();
  const refusal = outbox.refusalIn(pressed.dataset.copies);
  if (!isSaved) {
    say(root, "offline", "No connection. Your words are kept on this device. Try again soon.");
  } else if (refusal) {
    say(root, "refused", `One box is not saved, so the copy would lack it. ${refusal}`);
  } else if ("download" in pressed.dataset) {
    Object.assign(document.createElement("a"), { href: pressed.href, download: "" }).click();
  } else {
    tell("event", { ...pressed.dataset });
  }
}

function report() {
  for (const root of document.querySelectorAll(".ws-notebook")) {
    if (!root.lastBox) continue;
    const { state, reason } = outbox.stateOf(root.lastBox);
    say(root, state, reason ? `Not saved. ${reason}` : SAYS[state]);
  }
}

function say(root, state, words) {
  const status = root.querySelector(".ws-status");
  if (status.textContent !== words) status.textContent = words; // or a screen reader repeats it
  status.dataset.state = state;
}

// A presenter's clicker sends Page Down and Page Up, or the arrows. Boxes, sliders and figures use
// the arrows too, and keep them if the visitor put the focus there: a page also does so by itself.
function turn(event) {
  if (!(event.key in CLICKER)) hasTakenOver = true;
  const button = document.querySelector(`.ws-strip [data-clicker="${CLICKER[event.key]}"]`);
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!button || event.repeat || isModified) return;
  if (event.key.startsWith("Arrow") && hasTakenOver && event.target.matches(USES_ARROWS)) return;
  event.preventDefault();
  event.stopPropagation();
  button.click();
}

outbox.onchange = report;
addEventListener("keydown", turn, { capture: true });
addEventListener("pointerdown", () => (hasTakenOver = true), { capture: true });
