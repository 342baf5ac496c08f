// A presenter's clicker, which sends Page Down and Page Up, or the arrows. It can be pressed faster
// than pages arrive, so presses are counted here and the server is asked for one step at a time.

const TURNS = { PageDown: 1, ArrowRight: 1, PageUp: -1, ArrowLeft: -1 };
const USES_ARROWS = 'input, textarea, [tabindex="0"]:not(section), [role="radio"], [role="slider"]';
const PATIENCE = 10000; // milliseconds, after which a request is taken to be lost

let lesson; // as the strip last had it: { steps, at, open }
let aim; // the index of the step that the presses so far add up to
let askedAt = -Infinity;
let hasTakenOver = false; // whether the visitor has clicked or typed since this step came

// The strip is at one of `steps`. `open` asks for another, and promises whether it could.
export function follow(steps, step, open) {
  const isNew = step !== lesson?.steps[lesson.at];
  lesson = { steps, at: steps.indexOf(step), open };
  if (!isNew) return;
  hasTakenOver = false;
  if (isTurning() && aim !== lesson.at) ask();
  else askedAt = -Infinity;
}

function isTurning() {
  return performance.now() - askedAt < PATIENCE;
}

async function ask() {
  askedAt = performance.now();
  if (!await lesson.open(lesson.steps[aim])) askedAt = -Infinity;
}

// Boxes, sliders and figures use the arrows too, and keep them if the visitor put the focus there:
// a page also does so by itself.
function turn(event) {
  if (!(event.key in TURNS)) {
    hasTakenOver = true;
    return;
  }
  const isFollowing = isTurning() || (lesson && document.querySelector(".ws-strip"));
  const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!isFollowing || event.repeat || isModified) return;
  if (event.key.startsWith("Arrow") && hasTakenOver && event.target.matches(USES_ARROWS)) return;
  event.preventDefault();
  event.stopPropagation();
  const next = (isTurning() ? aim : lesson.at) + TURNS[event.key];
  if (!(next in lesson.steps)) return;
  aim = next;
  if (!isTurning()) ask();
}

addEventListener("keydown", turn, { capture: true });
addEventListener("pointerdown", () => (hasTakenOver = true), { capture: true });
