// What room is left for labels: the plot as a grid of small cells, each free, ruled or taken.

import { distance } from "./dom.js";
import { isInside } from "./scale.js";

export const RULED = 1; // a line passes, which labels keep off if they can
export const TAKEN = 2; // by a label, a dot or the buttons
const CELL = 2; // pixels
const MOST_STEPS = 4000; // along a line, which may run far outside a zoomed plot

export class Grid {
  constructor(box) {
    this.box = box;
    this.columns = Math.ceil(box.right / CELL) + 1;
    this.cells = new Uint8Array(this.columns * (Math.ceil(box.bottom / CELL) + 1));
  }

  cellAt(x, y) {
    return Math.trunc(y / CELL) * this.columns + Math.trunc(x / CELL);
  }

  isTaken(x, y) {
    return this.cells[this.cellAt(x, y)] === TAKEN;
  }

  take(x, y, width, height) {
    const left = Math.max(0, x);
    const right = Math.min(this.box.right, x + width);
    for (let row = topOfCell(y); row <= y + height; row += CELL) {
      this.cells.fill(TAKEN, this.cellAt(left, row), this.cellAt(right, row) + 1);
    }
  }

  // Whether a rectangle holds a cell that is at least as full as `level`.
  meets(x, y, width, height, level) {
    const left = Math.max(0, x);
    const right = Math.min(this.box.right, x + width);
    for (let row = topOfCell(y); row <= y + height; row += CELL) {
      const last = this.cellAt(right, row);
      for (let cell = this.cellAt(left, row); cell <= last; cell++) {
        if (this.cells[cell] >= level) return true;
      }
    }
    return false;
  }

  rule(from, to) {
    const steps = Math.min(MOST_STEPS, distance(from, to) / CELL);
    for (let step = 0; step < steps; step++) {
      const x = from.x + (to.x - from.x) * step / steps;
      const y = from.y + (to.y - from.y) * step / steps;
      if (isInside({ x, y }, this.box)) this.cells[this.cellAt(x, y)] ||= RULED;
    }
  }
}

function topOfCell(y) {
  return Math.max(0, Math.trunc(y / CELL)) * CELL;
}
