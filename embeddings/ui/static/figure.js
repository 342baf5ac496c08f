// One figure on the page, from the description that embeddings/figures makes. It has three layers:
//
//   chart.js      Plotly draws the axes, lines and markers
//   painting.js   a map's cloud of points (cloud.js) is painted on a canvas over that
//   labels.js     words are written on top, where they do not meet
//
// gestures.js turns mouse, touch and keys into calls on the Camera and the Pointer.

import { Camera } from "./camera.js";
import { drawChart } from "./chart.js";
import { Cloud } from "./cloud.js";
import { clamp, element, svgElement } from "./dom.js";
import { listen } from "./gestures.js";
import { LabelLayout, leaderPath, writeLabels } from "./labels.js";
import { labelCloud, paintCloud } from "./painting.js";
import { Player } from "./player.js";
import { Pointer } from "./pointer.js";
import { isInside } from "./scale.js";
import { fillToolbar } from "./toolbar.js";

// Whichever way a cloud in 3D is turned, it stays within 1 of the origin. The rest is for labels.
const AROUND_BALL = [[-1.1, 1.1], [-1.1, 1.1]];
const [GAP, LEAST_HEIGHT] = [6, 240]; // pixels
const OUT_OF_SIGHT_PAUSE = 100; // milliseconds
const LEAST_SHARE = 0.62; // of the height that a figure asks for, below which its rows would meet

export class Figure {
  meta = {}; // what the description says to us, and not to Plotly
  marks = []; // the words of Plotly's traces that are in view, in pixels
  placed = []; // the labels that found room
  camera = new Camera(this);

  constructor(root) {
    this.root = root;
    this.stage = element("div", "ws-stage", root, { role: "img" });
    this.graph = element("div", "", this.stage);
    this.canvas = element("canvas", "", this.stage);
    this.ink = svgElement("svg", this.stage);
    this.ink.classList.add("ws-ink");
    this.leaders = svgElement("path", this.ink);
    this.labels = element("div", "ws-labels", this.stage);
    this.toolbar = element("div", "ws-tools", root);
    this.pointer = new Pointer(this);
    this.resizing = new ResizeObserver(() => this.drawSoon());
    this.resizing.observe(this.stage);
    this.shifting = new ResizeObserver(() => requestAnimationFrame(() => this.fitUnderStrip()));
    const page = root.closest('[data-testid="stMainBlockContainer"]');
    if (page) this.shifting.observe(page);
    listen(this);
  }

  close() {
    this.resizing.disconnect();
    this.shifting.disconnect();
    this.player?.remove();
    this.description = null;
    globalThis.Plotly?.purge(this.graph);
  }

  // `plotly` is a promise that Plotly has arrived, `cloudBytes` gives a map's points from their
  // digest, and `send`, if there is anyone to tell, takes what the visitor clicked.
  async load(description, { name, plotly, cloudBytes, send }) {
    this.name = name;
    this.send = send;
    const json = JSON.stringify(description);
    if (json === this.json) return;
    this.json = json;
    this.root.ariaBusy = true;

    const { meta, height } = description.layout;
    this.stage.style.height = height ? `${height}px` : "";
    this.family = getComputedStyle(this.root).fontFamily;
    let cloud;
    try {
      // Labels are measured in the font or, if it does not come, in whatever stands in for it.
      const font = Promise.allSettled([document.fonts.load(`500 16px ${this.family}`)]);
      [cloud] = await Promise.all([this.cloudFor(meta.cloud, cloudBytes), plotly, font]);
    } catch (error) {
      if (json !== this.json) return;
      this.json = null;
      this.root.ariaBusy = false;
      this.labels.textContent = error.message;
      return;
    }
    if (this.description && this.root.getBoundingClientRect().top > innerHeight) await giveWay();
    if (json === this.json) await this.replace(description, cloud); // unless a newer one came
    if (json === this.json) this.root.ariaBusy = false;
  }

  async cloudFor(about, cloudBytes) {
    if (!about) return null;
    if (about.digest === this.cloud?.digest) return this.cloud;
    return new Cloud(await cloudBytes(about.digest), about);
  }

  async replace(description, cloud) {
    const { meta, xaxis, yaxis } = description.layout;
    const focus = meta.cloud?.focus ?? null;
    const isNewFocus = focus !== null && (cloud !== this.cloud || focus !== this.meta.cloud.focus);
    // The visitor's zoom lasts for as long as the figure covers the same ground.
    const ground = JSON.stringify([xaxis?.range, yaxis?.range, cloud?.digest]);
    if (ground !== this.ground) this.camera.ranges = null;
    Object.assign(this, { description, meta, cloud, ground });

    this.stage.ariaLabel = meta.alt;
    this.stage.classList.toggle("ws-map", Boolean(cloud));
    if (meta.plane) this.stage.tabIndex = 0;
    else this.stage.removeAttribute("tabindex");
    fillToolbar(this);
    if (description.frames) {
      this.player ??= new Player(this.root, () => this.drawSoon());
      this.player.load(description.frames, meta.frameSeconds);
    } else {
      this.player?.remove();
      this.player = null;
    }

    this.fitUnderStrip();
    await this.draw();
    // A word that was tapped is in view already, so the map stays still.
    if (isNewFocus && this.scale && focus !== this.pointer.tapped) {
      this.camera.glideToWord(cloud, focus, meta.cloud.lit);
    }
    this.pointer.tapped = null;
  }

  // In a lesson, a figure shrinks to end on the first screen, if it can still be read at that size.
  fitUnderStrip() {
    const { root, stage, description } = this;
    const scroller = root.closest('[data-testid="stMain"]');
    if (!description || !scroller) return;
    const top = root.getBoundingClientRect().top + scroller.scrollTop;
    const room = Math.floor(innerHeight - top - (root.offsetHeight - stage.offsetHeight) - GAP);
    const least = Math.max(LEAST_HEIGHT, LEAST_SHARE * (description.layout.height ?? 0));
    const shrinks = room >= least && scroller.querySelector(".ws-strip");
    stage.style.maxHeight = shrinks ? `${room}px` : "";
  }

  // Whether one finger moves the figure. Otherwise it scrolls the page.
  get holdsFinger() {
    return Boolean(this.cloud || this.camera.ranges);
  }

  // At most once for each refresh of the screen.
  drawSoon() {
    this.pendingDraw ??= requestAnimationFrame(() => {
      this.pendingDraw = null;
      this.draw();
    });
  }

  // Turning a cloud leaves Plotly's layer as it is.
  turn(across, down) {
    this.cloud.turn(across, down);
    this.pointer.thrown = null;
    this.pendingTurn ??= requestAnimationFrame(() => {
      this.pendingTurn = null;
      this.drawOverChart();
    });
  }

  async draw() {
    const size = { width: this.stage.clientWidth, height: this.stage.clientHeight };
    if (!this.description || !size.width) return;
    const { data, layout } = this.description;
    const wholeView = this.cloud?.dimensions === 3 ? AROUND_BALL : null;
    this.traces = this.player ? this.player.tracesNow(data) : data;
    this.scale = await drawChart(this.graph, this.traces, layout, {
      size,
      family: this.family,
      ranges: this.camera.ranges ?? wholeView,
      onWord: (word) => this.send?.({ word }),
    });
    this.stage.classList.toggle("ws-holding", this.holdsFinger);
    this.drawOverChart();
  }

  drawOverChart() {
    const { toolbar, scale, cloud } = this;
    const labels = new LabelLayout(scale.box, this.family);
    labels.take(toolbar.offsetLeft, toolbar.offsetTop, toolbar.offsetWidth, toolbar.offsetHeight);
    for (const [tail, head] of arrowsOf(this.traces)) {
      labels.rule(scale.toPixels(tail), scale.toPixels(head));
    }
    this.marks = marksOf(this.traces, scale, clamp(this.stage.clientWidth / 800, 0.8, 1.25));
    for (const mark of this.marks) labels.takeDot(mark);
    for (const mark of this.marks) labels.addAnywhere(mark);

    if (cloud) {
      cloud.locate(scale);
      paintCloud(this.canvas, cloud, this.meta.cloud, scale);
      labelCloud(labels, cloud, this.meta.cloud, scale);
    } else {
      this.canvas.width = 0;
    }
    this.placed = labels.placed;
    writeLabels(this.labels, this.placed);
    this.leaders.setAttribute("d", leaderPath(this.placed));
    this.pointer.drawOutline();
    this.root.dataset.drawn = Number(this.root.dataset.drawn ?? 0) + 1;
  }
}

// By which a figure that is out of sight lets those in sight be redrawn first.
function giveWay() {
  return new Promise((done) => setTimeout(done, OUT_OF_SIGHT_PAUSE));
}

// The words in view, each with its place and its look. Their size follows the figure's.
// A word that two traces draw in one place has the first one's look.
function marksOf(traces, scale, magnification) {
  const marks = new Map();
  for (const { x, y, meta, marker } of traces.filter((trace) => trace.meta?.words)) {
    const { words, ...look } = meta;
    const size = Math.round(look.size * magnification);
    words.forEach((word, n) => {
      const pixel = scale.toPixels([x[n], y[n]]);
      const key = `${Math.round(pixel.x)} ${Math.round(pixel.y)} ${word}`;
      if (isInside(pixel, scale.box) && !marks.has(key)) {
        marks.set(key, { ...look, ...pixel, word, size, colour: marker.color });
      }
    });
  }
  return [...marks.values()];
}

// A trace of arrows runs: a tail, a head, a gap, the next tail.
function* arrowsOf(traces) {
  for (const { x, y } of traces.filter((trace) => trace.meta?.arrows)) {
    for (let n = 0; n < x.length; n += 3) yield [[x[n], y[n]], [x[n + 1], y[n + 1]]];
  }
}
