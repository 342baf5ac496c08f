// A field sends its text to Python only at Enter, or as the focus leaves. Whatever the visitor
// does next must not overtake that text, or take the field away with it unsent.

import { isEntering, isField } from "./fields.js";

const PATIENCE = 3000; // milliseconds: a text that changes nothing may get no answer

let edited = null; // the field whose text has not been sent
let answer = null; // a promise, from when it is sent until Python has drawn the page again
let keepPromise = () => {};

export const unsentField = () => edited;
export const isDraftUnanswered = () => Boolean(edited?.isConnected || answer);

export function sendDraft() {
  edited?.blur();
  return answer;
}

export function noteAnswer() {
  answer = null;
  keepPromise();
}

function noteSent() {
  edited = null;
  const sent = new Promise((keep) => {
    keepPromise = keep;
    setTimeout(() => {
      if (answer === sent) answer = null;
      keep();
    }, PATIENCE);
  });
  answer = sent;
}

// Escape closes Settings, and Streamlit drops a text that is sent in the same moment.
function sendBeforeClosing(event) {
  const popover = edited.closest('[data-testid="stPopoverBody"]');
  if (!popover) return;
  event.stopPropagation();
  sendDraft();
  setTimeout(() => {
    popover.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
  }, 50);
}

function onKey(event) {
  if (event.target !== edited) return;
  if (isEntering(event)) noteSent();
  else if (event.key === "Escape") sendBeforeClosing(event);
}

document.addEventListener("keydown", onKey, { capture: true });
document.addEventListener("input", ({ target }) => {
  if (isField(target)) edited = target;
});
document.addEventListener("focusout", ({ target }) => target === edited && noteSent());
