// Pointing at a figure's words: hovering, tapping, dragging and drawing a lasso.

import { distance, element, svgElement } from "./dom.js";

const HOVER_REACH = 14; // pixels
const MOST_LASSOED = 2000; // the page is told how many there were in all

export class Pointer {
  lasso = null; // its corners so far, while the lasso is picked up
  thrown = null; // { cloud, corners }: the last lasso, in the map's own units
  tapped = null; // the number of the map's word that was last tapped

  constructor(figure) {
    this.figure = figure;
    this.outline = svgElement("polygon", figure.ink);
    this.tip = element("div", "ws-tip", figure.stage, { hidden: true });
  }

  // The word whose label covers a pixel, or else the nearest within `reach`.
  markAt(pixel, reach) {
    const { placed, cloud, marks, meta } = this.figure;
    const covers = ({ x, y, width, height }) =>
      pixel.x >= x && pixel.x <= x + width && pixel.y >= y && pixel.y <= y + height;
    const label = placed.find(covers);
    if (label) return label.mark;
    const n = cloud ? cloud.nearest(pixel, reach) : null;
    if (n !== null) return cloud.mark(n, meta.cloud);
    const near = marks.filter((mark) => distance(mark, pixel) < reach);
    return near.sort((a, b) => distance(a, pixel) - distance(b, pixel))[0];
  }

  // `pixel` is null once the pointer has left.
  hover(pixel) {
    const { stage, placed, send } = this.figure;
    const mark = pixel && !this.lasso ? this.markAt(pixel, HOVER_REACH) : null;
    stage.classList.toggle("ws-pointing", Boolean(mark?.link && send));
    this.tip.hidden = true;
    if (!mark) return;
    const text = mark.group ? `${mark.word} (${mark.group})` : mark.word;
    this.tip.hidden = placed.some((label) => label.mark === mark && label.text === text);
    this.tip.textContent = text;
    const furthestLeft = stage.clientWidth - this.tip.offsetWidth;
    this.tip.style.left = `${Math.max(0, Math.min(mark.x + 8, furthestLeft))}px`;
    this.tip.style.top = `${Math.max(0, mark.y - 30)}px`;
  }

  tap(pixel, reach) {
    const { send, meta, scale } = this.figure;
    if (!send) return this.hover(pixel);
    const mark = this.markAt(pixel, reach);
    this.tapped = mark?.index;
    if (mark?.link) send({ word: mark.word });
    else if (meta.takesPoints) send({ point: scale.toData(pixel) });
  }

  // A drag draws the lasso if it is picked up, turns a cloud in 3D, and otherwise pans.
  drag(from, to, { mustPan }) {
    const { figure } = this;
    if (this.lasso) this.setLasso([...this.lasso, to]);
    else if (figure.cloud?.dimensions === 3 && !mustPan) figure.turn(to.x - from.x, to.y - from.y);
    else figure.camera.pan(from, to);
  }

  release() {
    if (!this.lasso) return;
    const { cloud, scale, send } = this.figure;
    const inside = cloud.inside(this.lasso);
    const words = Array.from(inside.slice(0, MOST_LASSOED), (n) => cloud.words[n]);
    send({ lasso: words, count: inside.length });
    this.thrown = { cloud, corners: this.lasso.map((corner) => scale.toData(corner)) };
    this.setLasso(null);
  }

  toggleLasso() {
    this.setLasso(this.lasso ? null : []);
  }

  setLasso(corners) {
    const { stage, toolbar } = this.figure;
    this.lasso = corners;
    stage.classList.toggle("ws-lassoing", Boolean(corners));
    toolbar.querySelector('[name="Lasso"]').ariaPressed = Boolean(corners);
    this.drawOutline();
  }

  // A lasso stays round its words through a zoom, until they are turned or replaced.
  drawOutline() {
    const { cloud, scale } = this.figure;
    if (this.thrown?.cloud !== cloud) this.thrown = null;
    const corners = this.lasso ?? this.thrown?.corners.map((each) => scale.toPixels(each)) ?? [];
    this.outline.setAttribute("points", corners.map(({ x, y }) => `${x},${y}`).join(" "));
  }
}
