// Save a figure as PNG or SVG. Plotly does it, once our layers are given to it in its own terms.

import { RULE_COLOUR } from "./dom.js";
import { measureAxes } from "./internals.js";
import { Scale } from "./scale.js";

const ON_PAPER = { xref: "paper", yref: "paper" };
const FONT = "Arial, sans-serif"; // the page's own font would be missing wherever the file is opened

export function savePicture(figure, format) {
  const { stage, graph, placed } = figure;
  const style = getComputedStyle(stage);
  const background = style.getPropertyValue("--st-background-color") || "#fff";
  const paper = new Scale([[0, 1], [0, 1]], measureAxes(graph).paper);
  const labels = placed.map((label, at) =>
    asAnnotation(label, colourOf(figure.labels.children[at]), background, paper)
  );
  const leaders = placed.filter((label) => label.leader).map((label) => asLine(label, paper));
  const layout = {
    ...graph.layout,
    annotations: [...(graph.layout.annotations ?? []), ...labels],
    shapes: [...(graph.layout.shapes ?? []), ...leaders],
    images: figure.cloud ? [asImage(figure.canvas, paper)] : [],
    paper_bgcolor: background,
    font: { ...graph.layout.font, family: FONT, color: style.color },
  };
  Plotly.downloadImage({ data: graph.data, layout }, {
    format,
    width: stage.clientWidth,
    height: stage.clientHeight,
    scale: format === "png" ? 2 : 1,
    filename: figure.name,
  });
}

// A label's colour is a mixture, which the browser reports as color(srgb 0.1 0.2 0.3).
function colourOf(label) {
  const channels = getComputedStyle(label).color.match(/[\d.]+/g).slice(0, 3);
  return `rgb(${channels.map((channel) => Math.round(255 * channel))})`;
}

function asAnnotation(label, color, background, paper) {
  const [x, y] = paper.toData({ x: label.x + label.width / 2, y: label.y + label.height / 2 });
  const weight = label.mark.strong ? 700 : 400;
  const shadow = Array(4).fill(`0 0 3px ${background}`).join();
  const font = { color, size: sizeThatFits(label, weight), weight, shadow };
  const text = label.text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return { ...ON_PAPER, x, y, text, font, xanchor: "center", yanchor: "middle", showarrow: false };
}

// Arial is wider than the page's font, and what stands in for it may be wider still.
function sizeThatFits({ text, width, mark }, weight) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${weight} ${mark.size}px ${FONT}`;
  return mark.size * Math.min(0.88, width / pen.measureText(text).width);
}

function asLine({ mark, leader }, paper) {
  const [x0, y0] = paper.toData(mark);
  const [x1, y1] = paper.toData(leader);
  return { ...ON_PAPER, type: "line", x0, y0, x1, y1, line: { color: RULE_COLOUR, width: 1 } };
}

function asImage(canvas, paper) {
  const [left, top] = paper.toData({ x: 0, y: 0 });
  const [right, bottom] = paper.toData({ x: canvas.clientWidth, y: canvas.clientHeight });
  const place = { x: left, y: top, sizex: right - left, sizey: top - bottom };
  return { ...ON_PAPER, ...place, sizing: "stretch", source: canvas.toDataURL() };
}
