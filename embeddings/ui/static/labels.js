// Choose which words to label and where, so that no two labels meet.

const CELL = 2; // pixels; the plot is a grid of cells, each free or taken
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

  isTaken(x, y) {
    return this.taken[((y / CELL) | 0) * this.columns + ((x / CELL) | 0)] === 1;
  }

  // Whether any cell of a box is taken; or, with `take`, takes them all.
  sweep(x, y, width, height, take) {
    const [first, last] = [Math.max(0, (x / CELL) | 0), Math.min(this.columns - 1, ((x + width) / CELL) | 0)];
    for (let row = Math.max(0, (y / CELL) | 0); row <= (y + height) / CELL; row++) {
      for (let at = row * this.columns + first; at <= row * this.columns + last; at++) {
        if (take) this.taken[at] = 1;
        else if (this.taken[at]) return true;
      }
    }
    return false;
  }

  // `mark` is {x, y, word, size, strong, side}. An insistent one tries every side, then further out.
  add(mark, { insist, margin = 0 }) {
    this.tries++;
    const text = mark.word.length > 42 ? `${[...mark.word].slice(0, 40).join("")}…` : mark.word;
    const font = `${mark.strong ? 700 : 500} ${mark.size}px ${this.family}`;
    const [width, height] = measure(text, font, mark.size);
    const preferred = SIDES[mark.side];
    const likeness = ([dx, dy]) => dx * preferred[0] + dy * preferred[1];
    const sides = insist ? Object.values(SIDES).sort((a, b) => likeness(b) - likeness(a)) : [preferred];
    const { left, top, right, bottom } = this.area;
    const outwards = (reaches, some) => reaches.flatMap((reach) => some.map((side) => [reach, side]));
    const spots = insist
      ? [...outwards([10, 24, 42], sides.slice(0, 3)), ...outwards([10, 24], sides.slice(3, 5)), ...outwards([10, 24], sides.slice(5)), ...outwards([42, 62, 86], sides)]
      : [[3, preferred]];
    for (const [reach, [dx, dy]] of spots) {
      const x = mark.x + dx * reach - (width * (1 - Math.sign(dx))) / 2;
      const y = mark.y + dy * reach - (height * (1 - dy)) / 2;
      if (x < left || y < top || x + width > right || y + height > bottom) continue;
      if (this.sweep(x, y, width, height)) continue;
      this.sweep(x - margin - 1, y - margin / 2, width + 2 * margin + 2, height + margin, true);
      const leader = reach > 10 ? [mark.x + dx * reach, mark.y + dy * reach] : null;
      this.placed.push({ mark, text, font, x, y, width, height, leader });
      return;
    }
  }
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
