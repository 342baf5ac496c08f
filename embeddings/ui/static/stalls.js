// A line that stalls still counts as connected, and the old result would stand under the new word.
// So when an action has had no answer for a while, the line is tried, and the page says if it is slow.

const USUAL = 1000; // milliseconds for an answer
const PATIENCE = 15000; // after which the line is tried afresh

let timer = null;
let isTrying = false;

export function noteProgress() {
  clearTimeout(timer);
  timer = null;
  mark(false);
}

function mark(isStalled) {
  document.documentElement.toggleAttribute("data-stalled", isStalled);
}

async function tryTheLine() {
  timer = null;
  if (isTrying) return;
  isTrying = true;
  const late = setTimeout(() => mark(true), USUAL);
  while (await isSilent());
  clearTimeout(late);
  mark(false);
  isTrying = false;
}

// A line that is cut is not silent: it fails at once, and Streamlit sees that for itself.
async function isSilent() {
  const options = { cache: "no-store", signal: AbortSignal.timeout(PATIENCE) };
  try {
    await fetch(new URL("_stcore/health", document.baseURI), options);
    return false;
  } catch (error) {
    return error.name === "TimeoutError";
  }
}

function noteAction() {
  timer ??= setTimeout(tryTheLine, USUAL);
}

for (const kind of ["click", "change", "popstate"]) {
  addEventListener(kind, noteAction, { capture: true });
}
addEventListener("keydown", ({ key }) => key === "Enter" && noteAction(), { capture: true });
