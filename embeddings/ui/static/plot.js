// One figure on the page. Plotly draws what Python describes; this adds labels that never overlap,
// the map's cloud, panning and zooming by any pointer, and telling Python what was clicked.

import { Cloud } from "./cloud.js";
import { Player, element, tools } from "./controls.js";
import { listen } from "./gestures.js";
import { Layout, leaders, render } from "./labels.js";

// Without showSendToCloud: false, Plotly would offer to upload the chart, private words and all.
const CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false };
const MOST_LASSOED = 2000;
const plotly = new Promise((onload, onerror) => element("script", "", document.head, { src: new URL("plotly.js", import.meta.url), onload, onerror }));
const plots = new WeakMap();

export function show({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ws-plot");
  if (!root) return;
  if (!plots.has(root)) plots.set(root, new Plot(root));
  plots.get(root).load(data, (event) => setTriggerValue("event", event));
}

export function forget({ parentElement }) {
  const plot = plots.get(parentElement.querySelector(".ws-plot"));
  if (plot && !plot.root.isConnected) plot.close();
}

class Plot {
  placed = [];
  marks = [];
  view = null; // [[left, right], [bottom, top]] once the visitor has moved
  lasso = null;

  constructor(root) {
    this.root = root;
    this.stage = element("div", "ws-stage", root, { role: "img" });
    this.graph = element("div", "", this.stage);
    this.canvas = element("canvas", "", this.stage);
    this.stage.insertAdjacentHTML("beforeend", '<svg class="ws-ink"><path/><polygon/></svg>');
    this.labels = element("div", "ws-labels", this.stage);
    this.tip = element("div", "ws-tip", this.stage, { hidden: true });
    this.tools = element("div", "ws-tools", root);
    this.resizing = new ResizeObserver(() => this.figure && this.request());
    this.resizing.observe(this.stage);
    this.meta = {};
    listen(this.stage, this);
  }

  close() {
    this.resizing.disconnect();
    this.player?.play(false);
    window.Plotly?.purge(this.graph);
  }

  async load({ figure, name }, send) {
    const text = JSON.stringify(figure);
    Object.assign(this, { name, send });
    if (text === this.text) return;
    this.text = text;
    const { meta, height, xaxis, yaxis } = figure.layout;
    this.stage.style.height = height ? `${height}px` : "";
    this.family = getComputedStyle(this.root).fontFamily;
    const isNewCloud = meta.cloud && meta.cloud.digest !== this.cloud?.digest;
    let cloud = meta.cloud && this.cloud;
    try {
      const fonts = document.fonts.load(`500 16px ${this.family}`); // labels are measured in it
      [cloud] = await Promise.all([isNewCloud ? Cloud.fetch(meta.cloud) : cloud, plotly, fonts]);
    } catch (error) {
      this.text = null;
      this.labels.textContent = error.message ?? "The figure could not be loaded. Reload the page.";
      return;
    }
    if (text !== this.text) return; // a newer figure arrived meanwhile

    const home = JSON.stringify([xaxis?.range, yaxis?.range, meta.cloud?.digest]);
    const isNewFocus = meta.cloud && (isNewCloud || meta.cloud.focus !== this.meta.cloud.focus);
    if (home !== this.home) this.view = null;
    Object.assign(this, { figure, meta, cloud, home });
    this.stage.ariaLabel = meta.alt;
    this.stage.classList.toggle("ws-map", Boolean(cloud));
    if (meta.plane) this.stage.tabIndex = 0;
    tools(this.tools, this);
    if (figure.frames) (this.player ??= new Player(this.root, this)).load(figure.frames);
    else if (this.player) this.player = void (this.player.play(false), this.player.box.remove());
    await this.draw();
    if (isNewFocus && meta.cloud.focus !== null && meta.cloud.focus !== this.tapped) this.fly();
    this.tapped = null;
  }

  request() {
    this.pending ??= requestAnimationFrame(() => ((this.pending = null), this.draw()));
  }

  async draw() {
    const { clientWidth: width, clientHeight: height } = this.stage;
    if (!width) return;
    const layout = { ...structuredClone(this.figure.layout), width, height };
    layout.font = { family: this.family, ...layout.font };
    if (this.view) [layout.xaxis.range, layout.yaxis.range] = structuredClone(this.view);
    if (width < 500) layout.legend = { ...layout.legend, font: { size: 11 } };
    if (width < 600) for (const [axis, more] of Object.entries(this.meta.narrow ?? {})) Object.assign(layout[axis], more);
    const isToScale = layout.yaxis?.scaleanchor;
    delete layout.yaxis?.scaleanchor; // Plotly's answer depends on what it drew before
    // Plotly would keep the margins of axes that have since been hidden.
    if (this.graph.layout && this.graph.layout.xaxis?.visible !== layout.xaxis?.visible) Plotly.purge(this.graph);
    const isFirst = !this.graph.data;
    await Plotly.react(this.graph, this.player?.traces(this.figure.data) ?? this.figure.data, layout, CONFIG);
    if (isToScale) await this.equalise();
    if (isFirst) this.graph.on("plotly_click", ({ points: [{ customdata: word }] }) => word && this.send({ word }));
    this.annotate();
  }

  // Widen one axis until a unit is as long across as it is up.
  async equalise() {
    const { x: [across], y: [down] } = this.scale();
    const stretch = across / -down;
    if (Math.abs(stretch - 1) < 0.01) return;
    const [name, factor] = stretch > 1 ? ["xaxis", stretch] : ["yaxis", 1 / stretch];
    const [low, high] = this.graph._fullLayout[name].range;
    await Plotly.relayout(this.graph, { [`${name}.range`]: [-1, 1].map((side) => (low + high + side * factor * (high - low)) / 2) });
  }

  // Pixels from data, as pixel = a × value + b on each axis, and the box that the axes enclose.
  scale() {
    const { xaxis: x, yaxis: y, _size: box } = this.graph._fullLayout;
    const [ax, ay] = [x._length / (x.range[1] - x.range[0]), y._length / (y.range[0] - y.range[1])];
    const area = { left: box.l, top: box.t, right: box.l + box.w, bottom: box.t + box.h };
    const own = { left: x._offset, top: y._offset, right: x._offset + x._length, bottom: y._offset + y._length };
    return { x: [ax, x._offset - ax * x.range[0]], y: [ay, y._offset - ay * y.range[1]], area, own };
  }

  annotate() {
    const scale = this.scale();
    const { x: [ax, bx], y: [ay, by], own } = scale;
    const layout = new Layout(own, this.family);
    layout.take(this.tools.offsetLeft, this.tools.offsetTop, this.tools.offsetWidth, this.tools.offsetHeight);
    const shrink = Math.max(0.8, Math.min(1.25, this.stage.clientWidth / 800));
    this.marks = this.graph.data
      .filter((trace) => trace.meta?.words)
      .flatMap(({ x, y, meta, marker }) =>
        meta.words.map((word, k) => ({ ...meta, word, size: Math.round(meta.size * shrink), x: ax * x[k] + bx, y: ay * y[k] + by, colour: marker.color })))
      .filter(({ x, y }) => x >= own.left && x <= own.right && y >= own.top && y <= own.bottom);
    for (const { x, y } of this.graph.data.filter((trace) => trace.meta?.arrows)) {
      const pixels = (k) => [ax * x[k] + bx, ay * y[k] + by];
      for (let k = 0; k < x.length; k += 3) layout.rule(pixels(k), pixels(k + 1)); // a tail, a head, a gap
    }
    for (const { x, y } of this.marks) layout.take(x - 3, y - 3, 6, 6);
    for (const mark of this.marks) layout.add(mark, { insist: true });

    const ratio = this.cloud ? devicePixelRatio : 0;
    [this.canvas.width, this.canvas.height] = [this.stage.clientWidth * ratio, this.stage.clientHeight * ratio];
    if (this.cloud) {
      this.canvas.getContext("2d").scale(ratio, ratio);
      this.cloud.locate(scale);
      this.cloud.paint(this.canvas, this.meta.cloud, scale);
      this.cloud.label(layout, this.meta.cloud, scale);
    }
    render(this.labels, (this.placed = layout.placed));
    this.stage.querySelector(".ws-ink path").setAttribute("d", leaders(this.placed));
    this.root.dataset.drawn = Number(this.root.dataset.drawn ?? 0) + 1;
  }

  // Moving about

  get ranges() {
    return this.view ?? [this.graph._fullLayout.xaxis.range, this.graph._fullLayout.yaxis.range];
  }

  toData({ x, y }) {
    const [{ own }, [[left, right], [bottom, top]]] = [this.scale(), this.ranges];
    return [left + ((right - left) * (x - own.left)) / (own.right - own.left), top + ((bottom - top) * (y - own.top)) / (own.bottom - own.top)];
  }

  setView(view) {
    this.view = view;
    this.hover(null);
    this.request();
  }

  zoom(factor, point) {
    const about = point ? this.toData(point) : this.ranges.map(([low, high]) => (low + high) / 2);
    const view = this.ranges.map((range, k) => range.map((end) => about[k] + (end - about[k]) / factor));
    const [low, high] = this.figure.layout.xaxis.range;
    const magnified = (high - low) / (view[0][1] - view[0][0]);
    if (magnified > 0.1 && magnified < 5000) this.setView(view);
  }

  drag(from, to, pans) {
    if (this.lasso) return this.setLasso([...this.lasso, to]);
    if (this.cloud?.dimensions === 3 && !pans) return this.cloud.turn(to.x - from.x, to.y - from.y), this.request();
    const [a, b] = [this.toData(from), this.toData(to)];
    this.setView(this.ranges.map((range, k) => range.map((end) => end + a[k] - b[k])));
  }

  // Glide to the chosen word, until about eighty words are in view, and its neighbours.
  fly() {
    const { x, y, count } = this.cloud;
    const { focus, lit } = this.meta.cloud;
    const { area } = this.scale();
    const [halfWidth, halfHeight] = [(area.right - area.left) / 2, (area.bottom - area.top) / 2];
    const away = x.map((_, n) => Math.max(Math.abs(x[n] - x[focus]) / halfWidth, Math.abs(y[n] - y[focus]) / halfHeight));
    if (count <= 80) return this.setView(null);
    const reach = Math.max(1.15 * Math.max(0, ...lit.slice(0, 5).map((n) => away[n])), away.toSorted()[80], 1e-4);
    const [from, centre, began] = [structuredClone(this.ranges), this.toData({ x: x[focus], y: y[focus] }), performance.now()];
    const to = from.map(([low, high], k) => [-0.5, 0.5].map((side) => centre[k] + side * (high - low) * reach));
    const step = () => {
      const time = matchMedia("(prefers-reduced-motion)").matches ? 1 : Math.min(1, (performance.now() - began) / 600);
      const eased = 1 - (1 - time) ** 3;
      this.setView(from.map((range, k) => range.map((end, side) => end + (to[k][side] - end) * eased)));
      if (time < 1) requestAnimationFrame(step);
    };
    step();
  }

  // Pointing

  markAt({ x, y }, reach) {
    const label = this.placed.find((box) => x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height);
    if (label) return label.mark;
    const n = this.cloud?.nearest(x, y, reach) ?? null;
    if (n !== null) return this.cloud.mark(n, this.meta.cloud.colours);
    const away = (mark) => Math.hypot(mark.x - x, mark.y - y);
    return this.marks.filter((mark) => away(mark) < reach).sort((a, b) => away(a) - away(b))[0];
  }

  hover(point) {
    const mark = point && !this.lasso && this.markAt(point, 14);
    this.stage.classList.toggle("ws-pointing", Boolean(mark?.link));
    this.tip.hidden = !mark || this.placed.some((label) => label.mark === mark);
    if (!mark) return;
    this.tip.textContent = mark.word;
    Object.assign(this.tip.style, { left: `${mark.x + 8}px`, top: `${mark.y - 30}px` });
  }

  tap(point, reach) {
    const mark = this.markAt(point, reach);
    this.tapped = mark?.index;
    if (mark?.link) this.send({ word: mark.word });
    else if (this.meta.takesPoints) this.send({ point: this.toData(point) });
  }

  setLasso(points) {
    this.lasso = points;
    this.stage.classList.toggle("ws-lassoing", Boolean(points));
    this.tools.firstChild.ariaPressed = Boolean(points);
    this.stage.querySelector(".ws-ink polygon").setAttribute("points", (points ?? []).map(({ x, y }) => `${x},${y}`).join(" "));
  }

  release() {
    if (!this.lasso) return;
    const inside = this.cloud.inside(this.lasso);
    this.send({ lasso: [...inside.slice(0, MOST_LASSOED)].map((n) => this.cloud.words[n]), count: inside.length });
    this.setLasso(null);
  }
}
