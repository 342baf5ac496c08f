// The buttons on a plot, the player beneath one that has frames, and saving it as a picture.

export function element(tag, className, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, ...properties }));
}

export function tools(bar, plot) {
  const { plane, cloud, toolsBelow } = plot.meta;
  const buttons = [
    cloud && ["Lasso", "Draw round some words to list them", () => plot.setLasso(plot.lasso ? null : [])],
    plane && ["+", "Zoom in", () => plot.zoom(1.7)],
    plane && ["−", "Zoom out", () => plot.zoom(1 / 1.7)],
    plane && ["Fit", "Fit everything in view", () => plot.setView(null)],
    ["PNG", "Save as PNG", () => save(plot, "png")],
    ["SVG", "Save as SVG", () => save(plot, "svg")],
  ].filter(Boolean);
  bar.classList.toggle("ws-below", Boolean(toolsBelow));
  if (bar.childElementCount === buttons.length) return;
  bar.replaceChildren();
  for (const [textContent, title, onclick] of buttons) element("button", "", bar, { type: "button", textContent, title, onclick });
}

// Plays frames in the browser. Between two frames, points glide.
export class Player {
  constructor(parent, plot) {
    this.plot = plot;
    this.box = element("div", "ws-player", parent);
    this.button = element("button", "", this.box, { type: "button", onclick: () => this.play(!this.isPlaying) });
    this.slider = element("input", "", this.box, { type: "range", min: 0, step: "any", ariaLabel: "Progress of training" });
    this.output = element("output", "", this.box, { ariaLive: "off" });
    this.slider.oninput = () => (this.play(false), plot.request());
  }

  load(frames) {
    this.frames = frames;
    this.slider.value = this.slider.max = frames.length - 1;
    this.play(false);
  }

  play(isPlaying) {
    this.isPlaying = isPlaying;
    this.button.textContent = isPlaying ? "Pause" : "Play";
    cancelAnimationFrame(this.timer);
    if (!isPlaying) return;
    const last = this.frames.length - 1;
    const [from, began] = [this.slider.valueAsNumber % last || 0, performance.now()];
    const tick = () => {
      this.slider.value = from + (performance.now() - began) / 1000 / this.plot.meta.frameSeconds;
      this.plot.request();
      if (this.slider.valueAsNumber < last) this.timer = requestAnimationFrame(tick);
      else this.play(false);
    };
    tick();
  }

  traces(base) {
    const place = this.slider.valueAsNumber;
    const [from, to] = [this.frames[Math.floor(place)], this.frames[Math.ceil(place)]];
    const glide = (a, b) => a.map((value, k) => (value === null ? null : value + (b[k] - value) * (place % 1)));
    this.output.textContent = this.frames[Math.round(place)].name;
    return base.map((trace, k) => {
      const [a, b] = [from.data[k] ?? {}, to.data[k] ?? {}];
      return { ...trace, ...a, ...(a.x && trace.type === "scatter" ? { x: glide(a.x, b.x), y: glide(a.y, b.y) } : {}) };
    });
  }
}

// Plotly saves the picture, once our labels and points are given to it in its own terms.
function save(plot, format) {
  const { clientWidth: width, clientHeight: height } = plot.stage;
  const style = getComputedStyle(plot.stage);
  const paper = style.getPropertyValue("--st-background-color") || "#fff";
  const { area } = plot.scale();
  const onPaper = (x, y) => [(x - area.left) / (area.right - area.left), (area.bottom - y) / (area.bottom - area.top)];
  const escape = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const annotations = plot.placed.map((label, k) => {
    const [x, y] = onPaper(label.x + label.width / 2, label.y + label.height / 2);
    const channels = getComputedStyle(plot.labels.children[k]).color.match(/[\d.]+/g).slice(0, 3);
    const font = { size: 0.88 * label.mark.size, weight: label.mark.strong ? 700 : 400, color: `rgb(${channels.map((c) => Math.round(255 * c))})` };
    font.shadow = Array(4).fill(`0 0 3px ${paper}`).join();
    return { x, y, font, text: escape(label.text), xref: "paper", yref: "paper", xanchor: "center", yanchor: "middle", showarrow: false };
  });
  const shapes = plot.placed.filter((label) => label.leader).map(({ mark, leader }) => {
    const [[x0, y0], [x1, y1]] = [onPaper(mark.x, mark.y), onPaper(...leader)];
    return { type: "line", xref: "paper", yref: "paper", x0, y0, x1, y1, line: { color: "#8a919c", width: 1 } };
  });
  const [[left, top], [right, bottom]] = [onPaper(0, 0), onPaper(width, height)];
  const dots = { xref: "paper", yref: "paper", x: left, y: top, sizex: right - left, sizey: top - bottom, sizing: "stretch" };
  const { layout, data } = plot.graph;
  const whole = {
    ...layout,
    annotations: [...(layout.annotations ?? []), ...annotations],
    shapes: [...(layout.shapes ?? []), ...shapes],
    images: plot.cloud ? [{ ...dots, source: plot.canvas.toDataURL() }] : [],
    paper_bgcolor: paper,
    font: { ...layout.font, family: "Arial, sans-serif", color: style.color },
  };
  Plotly.downloadImage({ data, layout: whole }, { format, width, height, scale: format === "png" ? 2 : 1, filename: plot.name });
}
