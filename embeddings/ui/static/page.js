// What every page needs of the browser: one step of Back for each action, and the visitor's place
// (their focus, and what they are typing) kept while Streamlit redraws around them.

import { isConnected, onConnectionChange } from "./connection.js";
import { isDraftUnanswered, noteAnswer, sendDraft } from "./drafts.js";
import { focusOnArrival, followScroll } from "./focus.js";
import { retypeWhatWasLost } from "./reload.js";
import { noteProgress } from "./stalls.js";
import "./guards.js";
import "./lesson-text.js";

const tokens = new Map();
let isArriving = false; // by a link
let isUnanswered = false; // the address has changed, and Python has not yet drawn it
let wanted = null; // the address that Back or a link led to, until it is drawn
let askAgain = () => {};
let drawnView = {}; // from which the links on the page were made

// After each run. `told` is the address that Streamlit knows, and `whole` has all that the page
// filled in, such as the model. That takes no step of Back.
export function arrive({ data: { told, whole }, setTriggerValue }) {
  isUnanswered = false;
  drawnView = whole;
  askAgain = () => setTriggerValue("event", {});
  // The answer to an earlier change may have written its own address over the one that Back led to.
  if (wanted && isSame(viewIn(wanted), told)) {
    if (!isSame(viewIn(location), told)) history.replaceState(history.state, "", wanted);
    wanted = null;
  }
  const own = viewIn(location);
  if (isSame(own, told) && !isSame(own, whole)) {
    const current = new URLSearchParams(location.search);
    for (const name of Object.keys(own)) current.delete(name);
    for (const [name, value] of Object.entries(whole)) current.set(name, value);
    history.replaceState(history.state, "", `?${current}`);
  }
  if (isArriving) focusOnArrival();
  isArriving = false;
  noteAnswer();
  noteProgress();
  retypeWhatWasLost();
}

// Python's way to another page.
export function leave({ data: { to, once } }) {
  if (isNews("leave", once)) go(new URL(to, document.baseURI));
}

export function reveal({ parentElement, data: { key, token } }) {
  const isFirst = !tokens.has(key);
  if (!isNews(key, token) || isFirst) return;
  const block = parentElement.closest('[data-testid="stVerticalBlock"]');
  setTimeout(() => {
    if (!block) return;
    block.scrollIntoView({ block: block.getBoundingClientRect().top < 0 ? "start" : "nearest" });
    followScroll(block);
  }, 100);
}

function isNews(key, token) {
  const before = tokens.get(key);
  tokens.set(key, token);
  return token !== before;
}

function viewIn(address) {
  const parameters = [...new URLSearchParams(address.search)];
  return Object.fromEntries(parameters.filter(([name]) => !name.startsWith("embed")));
}

function isSame(one, other) {
  const names = Object.keys(one);
  return names.length === Object.keys(other).length &&
    names.every((name) => one[name] === other[name]);
}

// Streamlit hears of the new address as it would from the Back button, and adds no step itself.
function go(address) {
  if (address.href !== location.href) history.pushState({}, "", address);
  isArriving = true;
  dispatchEvent(new PopStateEvent("popstate"));
}

function goByMenu(link) {
  const address = new URL(link.pathname, location.href);
  const model = new URLSearchParams(location.search).get("model");
  if (model) address.searchParams.set("model", model);
  go(address);
  // The menu is a drawer on a phone, and a popover on a wider screen.
  const drawer = link.closest('[data-testid="stSidebar"]');
  if (drawer) drawer.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  else link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
}

const MENU_LINK =
  '[data-testid="stTopNavLink"], [data-testid="stTopNavDropdownLink"], [data-testid="stSidebarNavLink"]';
const OWN_LINK = 'a[href^="./"]:not([href^="./wordscope/"], [download], [target])';
const FILE_LINK = 'a[download][href^="./"]';

function linkOf(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return null;
  return event.target.closest(`${MENU_LINK}, ${OWN_LINK}, ${FILE_LINK}`);
}

// The focus stays until the click, or the answer to a typed text might replace the link before it.
function keepFocus(event) {
  if (linkOf(event) && isDraftUnanswered()) event.preventDefault();
}

// What was typed comes first, and then the link.
async function followInTheApp(event) {
  const link = linkOf(event);
  if (!link || (link.matches(FILE_LINK) && !isDraftUnanswered())) return;
  event.preventDefault();
  event.stopPropagation();
  let address = new URL(link.href);
  if (isDraftUnanswered()) {
    const before = drawnView;
    await sendDraft();
    if (address.pathname === location.pathname) address = rebased(address, before);
  }
  if (link.matches(MENU_LINK)) goByMenu(link);
  else if (link.matches(FILE_LINK)) link.cloneNode().click();
  else go(address);
}

// A link to the same page is a view with some changes. This makes them to the present view instead.
function rebased(link, view) {
  const address = new URL(location.href);
  for (const name of Object.keys(view)) {
    if (!link.searchParams.has(name)) address.searchParams.delete(name);
  }
  for (const [name, value] of link.searchParams) {
    if (value !== view[name]) address.searchParams.set(name, value);
  }
  return address;
}

// What was sent as the connection dropped is lost, and Streamlit would not send it again.
function catchUp() {
  if (!isConnected()) return;
  setTimeout(() => (isUnanswered ? dispatchEvent(new PopStateEvent("popstate")) : askAgain()), 300);
}

document.addEventListener("mousedown", keepFocus, { capture: true });
document.addEventListener("click", followInTheApp, { capture: true });
addEventListener("popstate", () => {
  isUnanswered = true;
  wanted = new URL(location.href);
});
onConnectionChange(catchUp);
