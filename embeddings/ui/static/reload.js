// A visitor whose line has stalled reloads the page, before the address has heard what they typed.
// So the tab keeps the texts as it goes, and types in again those that the new page lacks.

import { unsentField } from "./drafts.js";
import { fieldInView, isField, typeInto } from "./fields.js";
import { untilDrawn } from "./focus.js";
import { stored } from "./storage.js";

const KEY = "wordscope-typed";

const inTab = (use) => stored("sessionStorage", use);
const edited = new Set(); // the labels of fields, the latest last
const before = inTab((storage) => JSON.parse(storage.getItem(KEY)));
let lost = before?.address === location.href ? before.texts : [];
inTab((storage) => storage.removeItem(KEY));

function keep() {
  const texts = [...edited].map(fieldInView).filter(Boolean).map((field) => ({
    label: field.ariaLabel,
    text: field.value,
    wasSent: field !== unsentField(),
  }));
  inTab((storage) => storage.setItem(KEY, JSON.stringify({ address: location.href, texts })));
}

export async function retypeWhatWasLost() {
  const texts = lost;
  lost = [];
  if (texts.length) await untilDrawn();
  for (const { label, text, wasSent } of texts) {
    const field = fieldInView(label);
    if (!field || field.value === text || edited.has(label)) continue;
    field.focus({ preventScroll: true });
    typeInto(field, text);
    await new Promise((done) => setTimeout(done)); // for React to take the text in
    if (wasSent) field.blur();
  }
}

document.addEventListener("input", ({ target }) => {
  if (!isField(target)) return;
  edited.delete(target.ariaLabel);
  edited.add(target.ariaLabel);
});
addEventListener("popstate", () => edited.clear());
addEventListener("pagehide", keep);
document.addEventListener("visibilitychange", keep); // a phone may drop a hidden tab unannounced
