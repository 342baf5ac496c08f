// Choose which words to label and where, so that no two labels meet.

const CELL = 2; // pixels; the plot is a grid of cells, each free, ruled by a line, or taken
const [RULED, TAKEN] = [1, 2];
const MOST_STEPS = 4000; // along a line, which may run far outside a zoomed plot
const MOST_TRIES = 1500;
const SIDES = {
  right: [1, 0], left: [-1, 0], top: [0, -1], bottom: [0, 1],
  rightish: [0.95, -0.3], rightLower: [0.95, 0.3], leftish: [-0.95, -0.3], leftLower: [-0.95, 0.3],
  topRight: [0.7, -0.7], bottomRight: [0.7, 0.7], topLeft: [-0.7, -0.7], bottomLeft: [-0.7, 0.7],
};
const ruler = document.createElement("canvas").getContext("2d");
let rulerFont;
const sizes = new Map();

function measure(text, font, size) {
  const key = `${font} ${text}`;
  if (!sizes.has(key)) {
    if (sizes.size > 50000) sizes.clear();
    if (rulerFont !== font) ruler.font = rulerFont = font;
    const ink = ruler.measureText(text);
    const tall = ink.actualBoundingBoxAscent + ink.actualBoundingBoxDescent;
    sizes.set(key, [Math.ceil(ink.width), Math.ceil(Math.max(size, tall))]);
  }
  return sizes.get(key);
}

// Lays labels down one at a time, the most important first, inside `area`.
export class Layout {
  constructor(area, family) {
    Object.assign(this, { area, family, placed: [], tries: 0 });
    this.columns = Math.ceil(area.right / CELL) + 1;
    this.taken = new Uint8Array(this.columns * (Math.ceil(area.bottom / CELL) + 1));
  }

  get isExhausted() {
    return this.tries > MOST_TRIES;
  }

  cell(x, y) {
    return ((y / CELL) | 0) * this.columns + ((x / CELL) | 0);
  }

  isTaken(x, y) {
    return this.taken[this.cell(x, y)] === TAKEN;
  }

  // Calls `visit` with each row of a box's cells, until one call gives true.
  someRow(x, y, width, height, visit) {
    const [left, right] = [Math.max(0, x), Math.min(this.area.right, x + width)];
    for (let row = Math.max(0, (y / CELL) | 0); row <= (y + height) / CELL; row++) {
      if (visit(this.cell(left, row * CELL), this.cell(right, row * CELL) + 1)) return true;
    }
    return false;
  }

  take(x, y, width, height) {
    this.someRow(x, y, width, height, (first, end) => void this.taken.fill(TAKEN, first, end));
  }

  // Whether a box holds a cell that is at least as full as `level`.
  meets(x, y, width, height, level = TAKEN) {
    return this.someRow(x, y, width, height, (first, end) => {
      for (let at = first; at < end; at++) if (this.taken[at] >= level) return true;
    });
  }

  // Note a line, which labels keep off if they can.
  rule([x1, y1], [x2, y2]) {
    const { left, top, right, bottom } = this.area;
    const steps = Math.min(MOST_STEPS, Math.hypot(x2 - x1, y2 - y1) / CELL);
    for (let step = 0; step < steps; step++) {
      const [x, y] = [x1 + ((x2 - x1) * step) / steps, y1 + ((y2 - y1) * step) / steps];
      if (x >= left && x <= right && y >= top && y <= bottom) this.taken[this.cell(x, y)] ||= RULED;
    }
  }

  // `mark` is {x, y, word, size, strong, side}. An insistent one tries every side, then further out.
  add(mark, { insist, margin = 0, furthest = Infinity }) {
    this.tries++;
    const text = mark.word.length > 42 ? `${[...mark.word].slice(0, 40).join("")}…` : mark.word;
    const font = `${mark.strong ? 700 : 500} ${mark.size}px ${this.family}`;
    const [width, height] = measure(text, font, mark.size);
    const { left, top, right, bottom } = this.area;
    for (const [reach, [dx, dy], level] of insist ? spotsAround(SIDES[mark.side]) : [[3, SIDES[mark.side], TAKEN]]) {
      if (reach > furthest) continue;
      const x = mark.x + dx * reach - (width * (1 - Math.sign(dx))) / 2;
      const y = mark.y + dy * reach - (height * (1 - dy)) / 2;
      if (x < left || y < top || x + width > right || y + height > bottom) continue;
      if (this.meets(x, y, width, height, level)) continue;
      this.take(x - margin - 1, y - margin / 2, width + 2 * margin + 2, height + margin);
      const leader = reach > 10 ? [mark.x + dx * reach, mark.y + dy * reach] : null;
      this.placed.push({ mark, text, font, x, y, width, height, leader });
      return;
    }
  }
}

// Where a label may go, best first: [distance from its point, direction, what it must keep off].
function spotsAround(preferred) {
  const likeness = ([dx, dy]) => dx * preferred[0] + dy * preferred[1];
  const sides = Object.values(SIDES).sort((a, b) => likeness(b) - likeness(a));
  const [ahead, beside, behind] = [sides.slice(0, 3), sides.slice(3, 5), sides.slice(5)];
  const at = (reaches, some, level) => reaches.flatMap((reach) => some.map((side) => [reach, side, level]));
  return [
    ...at([10], sides, RULED),
    ...at([24], ahead, RULED),
    ...at([10, 24, 42], ahead, TAKEN),
    ...at([10, 24], beside, TAKEN),
    ...at([10, 24], behind, TAKEN),
    ...at([42, 62, 86], sides, TAKEN),
  ];
}

export function render(layer, placed) {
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

export const leaders = (placed) =>
  placed.filter((label) => label.leader).map(({ mark, leader }) => `M${mark.x} ${mark.y}L${leader.join(" ")}`).join("");
