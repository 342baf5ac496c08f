// Keeping the focus, and a half-typed text, where the visitor left them.

const FIELD = 'input[type="text"], input[type="search"], input[type="number"], textarea';
const MAIN = '[data-testid="stMain"]';

let typing = null; // { field, label, page, draft, selection }, while a field has the focus

// After a link is followed, unless the visitor has already put the focus somewhere.
export function focusMainInput() {
  const { activeElement } = document;
  if (
    activeElement !== document.body && activeElement.closest(MAIN) && !activeElement.matches("a")
  ) return;
  const fields = document.querySelectorAll(`${MAIN} [data-testid="stTextInput"] input`);
  const field = [...fields].find((each) => each.offsetParent);
  // On a phone, a field with the focus would bring up the keyboard over the figure.
  const target = field && matchMedia("(pointer: fine)").matches
    ? field
    : document.querySelector(`${MAIN} h1`);
  if (target && target !== field) target.tabIndex = -1;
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
  if (!typing || typing.field.offsetParent || typing.page !== location.pathname) return;
  const { label, draft, selection } = typing;
  const field = [...document.querySelectorAll(FIELD)].find((each) =>
    each.ariaLabel === label && each.offsetParent
  );
  if (!field) return;
  field.focus({ preventScroll: true });
  // React gives the new field its own value first, and does not see one that is simply assigned.
  if (draft !== null) {
    Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), "value").set.call(field, draft);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  if (draft !== null && selection) field.setSelectionRange(...selection);
  else if (selection?.[0] === 0 && selection[1] > 0) field.select();
  note(field, draft);
}

const isField = (target) =>
  target.matches?.(FIELD) && target.ariaLabel && target.role !== "combobox";

document.addEventListener("focusin", ({ target }) => {
  if (isField(target)) note(target, null);
  else typing = null;
});
document.addEventListener("input", ({ target }) => isField(target) && note(target, target.value));
document.addEventListener(
  "select",
  ({ target }) => target === typing?.field && note(target, typing.draft),
);
document.addEventListener("keydown", ({ target, key, ctrlKey, metaKey }) => {
  const isEntered = key === "Enter" && (target.tagName === "INPUT" || ctrlKey || metaKey);
  if (isEntered && target === typing?.field) note(target, null);
});
document.addEventListener("pointerdown", ({ target }) => {
  if (target !== typing?.field) typing = null;
});
addEventListener("popstate", () => {
  typing = null;
});
new MutationObserver(carryOn).observe(document.body, { childList: true, subtree: true });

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
