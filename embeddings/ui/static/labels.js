// Choose which words to label and where, so that no two labels meet.
// A mark is a word to label: {x, y, word, size, colour, side, strong, faded}.

import { Grid, RULED, TAKEN } from "./grid.js";
import { isInside } from "./scale.js";

const MOST_TRIES = 1500;
const LONGEST_LABEL = 42; // characters
const BESIDE = 10; // pixels from its point; a label further off gets a leader line
const DIRECTIONS = {
  right: [1, 0],
  left: [-1, 0],
  top: [0, -1],
  bottom: [0, 1],
  rightHigher: [0.95, -0.3],
  rightLower: [0.95, 0.3],
  leftHigher: [-0.95, -0.3],
  leftLower: [-0.95, 0.3],
  topRight: [0.7, -0.7],
  bottomRight: [0.7, 0.7],
  topLeft: [-0.7, -0.7],
  bottomLeft: [-0.7, 0.7],
};
const SPOTS = Object.fromEntries(Object.keys(DIRECTIONS).map((side) => [side, spotsFor(side)]));

// Lays labels down one at a time, the most important first.
export class LabelLayout extends Grid {
  placed = [];
  dots = [];
  tries = 0;

  constructor(box, family) {
    super(box);
    this.family = family;
  }

  get isExhausted() {
    return this.tries > MOST_TRIES;
  }

  takeDot({ x, y }) {
    this.take(x - 3, y - 3, 6, 6);
    this.dots.push({ x, y });
  }

  // Whether a label in this rectangle would be read as another dot's.
  misleads(mark, rectangle) {
    const own = Math.min(gap(mark, rectangle), BESIDE + 2);
    return this.dots.some((dot) => gap(dot, rectangle) < own - 0.5);
  }

  // A quick test, for crowds, of whether even a short word would fit.
  hasRoomAbove(x, y) {
    return !this.isTaken(x, y - 8) && !this.meets(x - 16, y - 19, 32, 16, TAKEN);
  }

  // On its own side of its point, with air around it, or not at all.
  addIfRoom(mark) {
    this.add(mark, [{ reach: 3, direction: DIRECTIONS[mark.side], avoids: TAKEN }], 6);
  }

  // On any side, and then further out.
  addAnywhere(mark, furthest = Infinity) {
    this.add(mark, SPOTS[mark.side].filter((spot) => spot.reach <= furthest), 0);
  }

  add(mark, spots, air) {
    if (!isInside(mark, this.box)) return; // a label would point at nothing
    this.tries++;
    const text = shortened(mark.word);
    const font = `${mark.strong ? 700 : 500} ${mark.size}px ${this.family}`;
    const { width, height } = measureText(text, font, mark.size);
    const { left, top, right, bottom } = this.box;
    for (const { reach, direction: [across, down], avoids, isPlain } of spots) {
      // The label touches this point with the edge or corner that faces its mark.
      const anchor = { x: mark.x + across * reach, y: mark.y + down * reach };
      const x = anchor.x - width * (1 - Math.sign(across)) / 2;
      const y = anchor.y - height * (1 - down) / 2;
      if (x < left || y < top || x + width > right || y + height > bottom) continue;
      if (this.meets(x, y, width, height, avoids)) continue;
      if (isPlain && this.misleads(mark, { x, y, width, height })) continue;
      this.take(x - air - 1, y - air / 2, width + 2 * air + 2, height + air);
      const leader = reach > BESIDE ? anchor : null;
      this.placed.push({ mark, text, font, x, y, width, height, leader });
      return;
    }
  }
}

// From a point to the nearest edge of a rectangle.
function gap(point, { x, y, width, height }) {
  const across = Math.max(x - point.x, 0, point.x - x - width);
  const down = Math.max(y - point.y, 0, point.y - y - height);
  return Math.hypot(across, down);
}

// Where a label may go, best first: near before far, its own side before the others, and off the
// lines before on them. Only as a last resort may it lie nearer to another dot than to its own.
function spotsFor(side) {
  const [ownAcross, ownDown] = DIRECTIONS[side];
  const likeness = ([across, down]) => across * ownAcross + down * ownDown;
  const all = Object.values(DIRECTIONS).sort((a, b) => likeness(b) - likeness(a));
  const [ahead, sideways, behind] = [all.slice(0, 3), all.slice(3, 5), all.slice(5)];
  const spots = (reaches, directions, avoids) =>
    reaches.flatMap((reach) => directions.map((direction) => ({ reach, direction, avoids })));
  const plain = [
    ...spots([BESIDE], all, RULED),
    ...spots([24], ahead, RULED),
    ...spots([BESIDE, 24, 42], ahead, TAKEN),
    ...spots([BESIDE, 24], sideways, TAKEN),
    ...spots([BESIDE, 24], behind, TAKEN),
    ...spots([42, 62], all, TAKEN),
  ];
  return [
    ...plain.map((spot) => ({ ...spot, isPlain: true })),
    ...spots([24, 42, 62, 86], all, TAKEN),
    ...spots([BESIDE], all, TAKEN),
  ];
}

function shortened(word) {
  if (word.length <= LONGEST_LABEL) return word;
  return `${[...word].slice(0, LONGEST_LABEL - 2).join("")}…`;
}

const ruler = document.createElement("canvas").getContext("2d");
const measured = new Map();
let rulerFont; // setting a font is slow, and ruler.font gives it back spelt differently

// Some scripts are taller than their font's size, so the ink is measured too.
function measureText(text, font, size) {
  const key = `${font} ${text}`;
  if (!measured.has(key)) {
    if (measured.size > 50000) measured.clear();
    if (rulerFont !== font) {
      ruler.font = font;
      rulerFont = font;
    }
    const ink = ruler.measureText(text);
    const height = Math.max(size, ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent);
    measured.set(key, { width: Math.ceil(ink.width), height: Math.ceil(height) });
  }
  return measured.get(key);
}

export function writeLabels(layer, placed) {
  const labels = placed.map(({ mark, text, font, x, y, height }) => {
    const label = document.createElement("span");
    label.className = "ws-label";
    label.textContent = text;
    label.style.font = font;
    label.style.lineHeight = `${height}px`;
    label.style.transform = `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
    label.style.setProperty("--colour", mark.colour);
    if (mark.faded) label.style.opacity = 0.45;
    return label;
  });
  layer.replaceChildren(...labels);
}

// One SVG path for all the lines from marks to their labels.
export function leaderPath(placed) {
  return placed
    .filter((label) => label.leader)
    .map(({ mark, leader }) => `M${mark.x} ${mark.y}L${leader.x} ${leader.y}`)
    .join("");
}
