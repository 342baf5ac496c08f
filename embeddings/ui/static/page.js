// What every page needs of the browser: one step of Back for each action, and the visitor's place
// (their focus, and what they are typing) kept while Streamlit redraws around them.

import { isConnected, onConnectionChange } from "./connection.js";
import { focusOnArrival, followScroll } from "./focus.js";
import "./guards.js";

const tokens = new Map();
let isArriving = false; // by a link
let isUnanswered = false; // the address has changed, and Python has not yet drawn it
let askAgain = () => {};

// After each run. `told` is the address that Streamlit knows, and `whole` has all that the page
// filled in, such as the model. That takes no step of Back.
export function arrive({ data: { told, whole }, setTriggerValue }) {
  isUnanswered = false;
  askAgain = () => setTriggerValue("event", {});
  const current = new URLSearchParams(location.search);
  const own = Object.fromEntries([...current].filter(([name]) => !name.startsWith("embed")));
  if (isSame(own, told) && !isSame(own, whole)) {
    for (const name of Object.keys(own)) current.delete(name);
    for (const [name, value] of Object.entries(whole)) current.set(name, value);
    history.replaceState(history.state, "", `?${current}`);
  }
  if (isArriving) focusOnArrival();
  isArriving = false;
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

function followInTheApp(event) {
  const link = event.target.closest(`${MENU_LINK}, ${OWN_LINK}`);
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  event.stopPropagation();
  if (link.matches(MENU_LINK)) goByMenu(link);
  else go(new URL(link.href));
}

// What was sent as the connection dropped is lost, and Streamlit would not send it again.
function catchUp() {
  if (!isConnected()) return;
  setTimeout(() => (isUnanswered ? dispatchEvent(new PopStateEvent("popstate")) : askAgain()), 300);
}

document.addEventListener("click", followInTheApp, { capture: true });
addEventListener("popstate", () => {
  isUnanswered = true;
});
onConnectionChange(catchUp);
