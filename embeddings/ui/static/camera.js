// Which part of a figure is in view: zooming, panning, and gliding to a word.

import { Scale, stretched } from "./scale.js";

const [LEAST_ZOOM, MOST_ZOOM] = [0.1, 5000];
const GLIDE_MILLISECONDS = 600;
const WORDS_AFTER_GLIDE = 80;
const MOST_WIDENING = 2;

export class Camera {
  ranges = null; // until the visitor moves, the figure's own are used

  constructor(figure) {
    this.figure = figure;
  }

  // The scale as it will be drawn next. Several gestures may arrive before that.
  get scale() {
    const drawn = this.figure.scale;
    return this.ranges ? new Scale(this.ranges, drawn.box) : drawn;
  }

  moveTo(ranges) {
    cancelAnimationFrame(this.gliding);
    this.ranges = ranges;
    this.figure.pointer.hover(null);
    this.figure.drawSoon();
  }

  fit() {
    this.moveTo(null);
  }

  // About a pixel, or else the middle.
  zoom(factor, pixel) {
    const { scale } = this;
    const fixed = pixel ? scale.toData(pixel) : scale.middle;
    const ranges = scale.ranges.map((range, axis) => stretched(range, fixed[axis], 1 / factor));
    const span = ([low, high]) => high - low;
    const zoom = span(this.figure.description.layout.xaxis.range) / span(ranges[0]);
    if (zoom > LEAST_ZOOM && zoom < MOST_ZOOM) this.moveTo(ranges);
  }

  // What was at one pixel moves to the other.
  pan(from, to) {
    const { scale } = this;
    const [before, after] = [scale.toData(from), scale.toData(to)];
    const shifted = (range, axis) => range.map((end) => end + before[axis] - after[axis]);
    this.moveTo(scale.ranges.map(shifted));
  }

  // Close in on a map's word, until its five nearest neighbours and about eighty words are in view.
  // The view widens for any other neighbour that would be just outside it.
  glideToWord(cloud, word, neighbours) {
    if (cloud.count <= WORDS_AFTER_GLIDE) return this.fit();
    const { scale } = this;
    const { x, y } = cloud;
    // How large a view about the word must be to hold each point, where 1 is the present view.
    const sizes = x.map((_, n) => {
      const across = Math.abs(x[n] - x[word]) / scale.box.width;
      const down = Math.abs(y[n] - y[word]) / scale.box.height;
      return 2 * Math.max(across, down);
    });
    const forNeighbours = neighbours.map((n) => 1.15 * sizes[n]);
    const least = Math.max(...forNeighbours.slice(0, 5), sizes.toSorted()[WORDS_AFTER_GLIDE], 1e-4);
    const size = Math.max(least, ...forNeighbours.filter((each) => each <= MOST_WIDENING * least));
    const centre = scale.toData({ x: x[word], y: y[word] });
    this.glideTo(scale.ranges.map(([low, high], axis) => {
      const half = size * (high - low) / 2;
      return [centre[axis] - half, centre[axis] + half];
    }));
  }

  glideTo(target) {
    if (matchMedia("(prefers-reduced-motion)").matches) return this.moveTo(target);
    const start = this.scale.ranges;
    const began = performance.now();
    const step = () => {
      const time = Math.min(1, (performance.now() - began) / GLIDE_MILLISECONDS);
      const eased = 1 - (1 - time) ** 3;
      const between = (range, axis) =>
        range.map((end, side) => end + (target[axis][side] - end) * eased);
      this.moveTo(start.map(between));
      if (time < 1) this.gliding = requestAnimationFrame(step);
    };
    step();
  }
}
