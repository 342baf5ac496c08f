// Keeping the focus, and a half-typed text, where the visitor left them.

import { fieldInView, isEntering, isField, typeInto } from "./fields.js";

const MAIN = '[data-testid="stMain"]';
const NOT_YET_DRAWN = `[data-test-script-state="running"], [data-testid="stSkeleton"],
  [data-stale="true"], .ws-notebook:empty`;
const EDGE = 0.15; // of the window's height

const heading = () => document.querySelector(`${MAIN} h1`);

let pressedByKey = null; // a button, until the next key or touch
let typing = null; // { field, label, page, draft, selection }, while a field has the focus

// Streamlit fetches each kind of widget's code when it first meets one, after the run has ended.
export async function untilDrawn() {
  for (let tries = 0; tries < 100; tries++) {
    await new Promise((done) => setTimeout(done, 100));
    if (!document.querySelector(NOT_YET_DRAWN)) return;
  }
}

// After a link is followed, unless the visitor has already put the focus somewhere.
export async function focusOnArrival() {
  await untilDrawn();
  const { activeElement } = document;
  if (activeElement.closest(MAIN) && !activeElement.matches("a, h1")) return;
  focusOn(successor() ?? stripButton() ?? mainInput() ?? heading());
}

// The keyboard's button has gone from the page, and the focus with it.
async function replaceButton() {
  if (!pressedByKey || pressedByKey.isConnected || pressedByKey.isReplaced) return;
  pressedByKey.isReplaced = true;
  await untilDrawn();
  const next = successor();
  if (document.activeElement === document.body) focusOn(next ?? stripButton() ?? heading());
  if (document.activeElement === next) bringIntoView(next);
}

// Where the keyboard's button asks for the focus to go: see `button` in ui/notebooks/boxes.py.
function successor() {
  const selectors = JSON.parse(pressedByKey?.dataset.then ?? "[]");
  return selectors.map((selector) => document.querySelector(selector)).find(Boolean);
}

// What is near an edge is brought in too: the menu covers the top, and a step lies below its buttons.
function bringIntoView(target) {
  const { top, bottom } = target.getBoundingClientRect();
  const isClear = top > EDGE * innerHeight && bottom < (1 - EDGE) * innerHeight;
  if (!isClear) target.scrollIntoView({ block: "center" });
}

// A button that has scrolled out of sight hands the focus to what it brought into view.
export function followScroll(block) {
  const { activeElement } = document;
  if (activeElement !== pressedByKey) return;
  const { top, bottom } = activeElement.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) focusOn(block);
}

// Whoever turns a lesson's steps with Enter can go on doing so.
function stripButton() {
  if (!pressedByKey) return null;
  const same = `.ws-strip [data-action="${pressedByKey.dataset.action}"]:enabled`;
  return document.querySelector(same) ?? document.querySelector(".ws-strip .ws-primary");
}

// On a phone, a field with the focus would bring up the keyboard over the figure. In a lesson, the
// strip comes first.
function mainInput() {
  if (!matchMedia("(pointer: fine)").matches || document.querySelector(".ws-strip")) return null;
  const fields = document.querySelectorAll(`${MAIN} [data-testid="stTextInput"] input`);
  return [...fields].find((each) => each.offsetParent);
}

function focusOn(target) {
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  target?.focus({ preventScroll: true });
}

function note(field, draft) {
  const selection = field.selectionStart === null
    ? null
    : [field.selectionStart, field.selectionEnd];
  typing = { field, label: field.ariaLabel, page: location.pathname, draft, selection };
}

// Python has replaced the field, or Streamlit has drawn it again: carry on in its successor.
function carryOn() {
  if (!typing || typing.page !== location.pathname) return;
  // This runs at every change to the page, so it must not ask for anything that needs a layout.
  if (typing.field.isConnected && !typing.field.closest(".st-key-unseen")) return;
  const { label, draft, selection } = typing;
  const field = fieldInView(label);
  if (!field) return;
  field.focus({ preventScroll: true });
  if (draft !== null) typeInto(field, draft);
  if (draft !== null && selection) field.setSelectionRange(...selection);
  else if (selection?.[0] === 0 && selection[1] > 0) field.select();
  note(field, draft);
}

document.addEventListener("focusin", ({ target }) => {
  if (isField(target)) note(target, null);
  else typing = null;
});
document.addEventListener("input", ({ target }) => isField(target) && note(target, target.value));
document.addEventListener(
  "select",
  ({ target }) => target === typing?.field && note(target, typing.draft),
);
document.addEventListener("keydown", (event) => {
  if (isEntering(event) && event.target === typing?.field) note(event.target, null);
});
document.addEventListener("keydown", ({ target, key }) => {
  pressedByKey = ["Enter", " "].includes(key) && target.matches("button") ? target : null;
}, { capture: true });
document.addEventListener("pointerdown", ({ target }) => {
  pressedByKey = null;
  if (target !== typing?.field) typing = null;
});
addEventListener("popstate", () => {
  typing = null;
});
for (const watcher of [carryOn, replaceButton]) {
  new MutationObserver(watcher).observe(document.body, { childList: true, subtree: true });
}

// An open Settings or Share is drawn at the end of the page, far from its button in the order of Tab.
function tabIntoPopover(event) {
  if (
    event.key !== "Tab" || event.shiftKey ||
    !event.target.matches('[data-testid="stPopoverButton"][aria-expanded="true"]')
  ) return;
  const stops = document.querySelectorAll(
    '[data-testid="stPopoverBody"] :is(input, textarea, button, a, [tabindex="0"])',
  );
  const first = [...stops].find((each) => each.tabIndex >= 0 && !each.disabled);
  if (!first) return;
  event.preventDefault();
  first.focus();
}

// Tab goes from box to box. A box's help comes just before it, so Shift and Tab reaches that.
function tabPastHelp(event) {
  if (event.key !== "Tab" || event.shiftKey) return;
  const buttons = document.querySelectorAll('[data-testid="stWidgetLabel"] button');
  for (const button of buttons) button.tabIndex = -1;
  setTimeout(() => {
    for (const button of buttons) button.tabIndex = 0;
  });
}

document.addEventListener("keydown", tabPastHelp, { capture: true });
document.addEventListener("keydown", tabIntoPopover, { capture: true });
