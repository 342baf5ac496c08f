// The boxes and buttons of a notebook, wherever they are: what is typed is saved as it is typed,
// and a button waits for that before it tells Python.

import * as clicker from "./clicker.js";
import { isConnected, onConnectionChange } from "./connection.js";
import { outbox } from "./outbox.js";

const SAYS = {
  idle: "",
  away: "No connection. You can carry on typing.",
  saved: "Saved",
  sending: "Saving…",
  offline: "No connection. Kept on this device, to be saved when it is back.",
};

const LEAVES_THE_STEP = ["back", "next", "finish", "leave"];

let stepToResume = null; // the one that was on screen where the browser's Back has led

export function show({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ws-notebook");
  if (!root) return;
  if (root.drawn !== data.html) redraw(root, data.html);
  const strip = root.querySelector(".ws-strip")?.dataset;
  if (strip) {
    clicker.follow(strip.steps.split(" "), strip.at, async (step) => {
      const name = "“Next” or “Back”";
      const canGo = await isReady(root, name);
      if (canGo) {
        setTriggerValue("event", { action: "turn", step });
        noteSent(root, { name, leaves: true });
      }
      return canGo;
    });
    keepWithHistory(strip, setTriggerValue);
  }
  for (const box of root.querySelectorAll("[data-box]")) {
    const text = outbox.newerThan(box.dataset.box, data.revision) ?? data.texts[box.dataset.box];
    if (box.value !== text) box.value = text;
  }
  noteSent(root, null);
  root.oninput = ({ target }) => {
    root.lastBox = target.dataset.box;
    outbox.put(target.dataset.box, target.value);
    document.querySelector(".ws-not-yet")?.classList.remove("ws-not-yet");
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

// Each entry of the browser's history notes its step, so that Back turns the lesson with the page.
function keepWithHistory(strip, tell) {
  const step = stepToResume;
  stepToResume = null;
  if (step !== strip.at && strip.steps.split(" ").includes(step)) {
    tell("event", { action: "resume", step });
  } else {
    history.replaceState({ ...history.state, step: strip.at }, "");
  }
}

// Whoever is typing, or pressing one button again and again, keeps their place.
function redraw(root, html) {
  const active = root.contains(document.activeElement) ? document.activeElement : null;
  const { box, action } = active?.dataset ?? {};
  const selection = [active?.selectionStart, active?.selectionEnd];
  const value = active?.value;
  root.innerHTML = root.drawn = html;
  root.lastBox = root.undone = undefined;
  const same = root.querySelector(box ? `[data-box="${box}"]` : `[data-action="${action}"]`);
  same?.focus({ preventScroll: true });
  if (same && box) {
    same.value = value;
    same.setSelectionRange(...selection);
  }
}

async function press(event, root, tell) {
  const pressed = event.target.closest("[data-action], [data-download]");
  if (!pressed || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const name = `“${pressed.ariaLabel ?? pressed.textContent}”`;
  if (!await isReady(root, name, pressed.dataset.copies)) return;
  if ("download" in pressed.dataset) {
    Object.assign(document.createElement("a"), { href: pressed.href, download: "" }).click();
  } else {
    tell("event", { ...pressed.dataset });
    noteSent(root, { name, leaves: LEAVES_THE_STEP.includes(pressed.dataset.action) });
  }
}

// The press that Python has yet to answer, or null. While the next step is on its way, this one's
// box is closed, since a sentence begun in it would be cut off.
function noteSent(root, sent) {
  root.sent = sent;
  for (const box of root.querySelectorAll(".ws-strip [data-box]")) {
    box.readOnly = Boolean(sent?.leaves);
  }
}

// A press may go down with the line. If it did arrive, the page is redrawn, and this is forgotten.
function noteConnection() {
  for (const root of document.querySelectorAll(".ws-notebook")) {
    if (root.sent) root.undone = root.sent.name;
    noteSent(root, null);
  }
  report();
}

// Whether all that was typed has reached the server. If not, this says why. To hand in or download
// the notebook that is `copied`, every box must also have been accepted.
async function isReady(root, name, copied) {
  outbox.tryAgain(copied);
  const isReached = await outbox.flush() && isConnected();
  const refusal = outbox.refusalIn(copied);
  root.undone = isReached ? undefined : name;
  report();
  if (isReached && refusal) {
    say(root, "refused", `No copy was made, since one box is not saved. ${refusal}`);
  }
  return isReached && !refusal;
}

function report() {
  for (const root of document.querySelectorAll(".ws-notebook:has(.ws-status)")) {
    const untouched = { state: isConnected() ? "idle" : "away" };
    const { state, reason } = root.lastBox ? outbox.stateOf(root.lastBox) : untouched;
    if (reason) say(root, state, `Not saved. ${reason}`);
    else if (root.undone) say(root, "offline", notDone(root.undone));
    else say(root, state, SAYS[state]);
  }
}

// This stays until the next press. “Saved” in its place would pass for “handed in”.
function notDone(name) {
  if (isConnected()) return `${name} was not done, as the connection failed. Press it again.`;
  return `No connection, so ${name} was not done. Your words are kept on this device.`;
}

function say(root, state, words) {
  const status = root.querySelector(".ws-status");
  if (status.textContent !== words) status.textContent = words; // or a screen reader repeats it
  status.dataset.state = state;
}

addEventListener("popstate", ({ state }) => {
  stepToResume = state?.step;
});
outbox.onchange = report;
onConnectionChange(noteConnection);
