// Between the data's coordinates, [x, y], and pixels on the stage, {x, y}.

export class Scale {
  // `ranges` is [[left, right], [bottom, top]] in the data's units. It fills `box`, in pixels.
  constructor(ranges, box) {
    const [[left, right], [bottom, top]] = ranges;
    this.ranges = ranges;
    this.box = box;
    this.perUnit = { x: box.width / (right - left), y: -box.height / (top - bottom) };
    this.origin = { x: box.left - this.perUnit.x * left, y: box.top - this.perUnit.y * top };
  }

  toPixels([x, y]) {
    return { x: this.origin.x + this.perUnit.x * x, y: this.origin.y + this.perUnit.y * y };
  }

  toData({ x, y }) {
    return [(x - this.origin.x) / this.perUnit.x, (y - this.origin.y) / this.perUnit.y];
  }

  get middle() {
    return this.ranges.map(([low, high]) => (low + high) / 2);
  }

  // The ranges, with one widened until a unit is as long across as it is up. Null if it is already.
  equalRanges() {
    const stretch = this.perUnit.x / -this.perUnit.y;
    if (Math.abs(stretch - 1) < 0.01) return null;
    const factors = stretch > 1 ? [stretch, 1] : [1, 1 / stretch];
    return this.ranges.map((range, axis) => stretched(range, this.middle[axis], factors[axis]));
  }
}

// A range made `factor` times as long, while `fixed` stays where it is.
export function stretched(range, fixed, factor) {
  return range.map((end) => fixed + (end - fixed) * factor);
}

export function isInside({ x, y }, box) {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}
