// Plotly's part of a figure: axes, lines, markers, bars and heat maps.

import { NARROW } from "./dom.js";
import { measureAxes } from "./internals.js";
import { Scale } from "./scale.js";

// Without showSendToCloud: false, Plotly would offer to upload the chart, private words and all.
const PLOTLY_CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false };
const ROW_NAMES_WIDTH = 75; // roughly what a heat map spends on them
const SMALLEST_DIGIT = 4.6; // pixels across

// Draws, and gives the Scale that resulted. `ranges` may be null, for the layout's own.
export async function drawChart(graph, traces, wanted, { size, family, ranges, onWord }) {
  const layout = fittedLayout(wanted, size, family, ranges);
  // Plotly would keep the margins of axes that have since been hidden.
  if (graph.layout && graph.layout.xaxis?.visible !== layout.xaxis?.visible) Plotly.purge(graph);
  const isFirst = !graph.data;
  const data = traces.map((trace) => fittedTrace(trace, size.width));
  await Plotly.react(graph, data, layout, PLOTLY_CONFIG);
  if (isFirst) {
    graph.on("plotly_click", ({ points: [point] }) => {
      if (point.customdata) onWord(point.customdata);
    });
  }
  const equal = wanted.yaxis?.scaleanchor && scaleOf(graph).equalRanges();
  if (equal) await Plotly.relayout(graph, { "xaxis.range": equal[0], "yaxis.range": equal[1] });
  return scaleOf(graph);
}

function scaleOf(graph) {
  const { ranges, box } = measureAxes(graph);
  return new Scale(ranges, box);
}

// Plotly is never given `meta`. With it, every title, name and label is read as a template, and
// a word such as %{x} vanishes.
function fittedLayout({ meta, ...wanted }, size, family, ranges) {
  const layout = { ...structuredClone(wanted), ...size };
  layout.font = { family, ...layout.font };
  if (ranges) [layout.xaxis.range, layout.yaxis.range] = structuredClone(ranges);
  if (size.width < NARROW) {
    layout.legend = { ...layout.legend, font: { size: 11 } };
    for (const [axis, changes] of Object.entries(meta.narrow ?? {})) {
      layout[axis] = { ...layout[axis], ...changes };
    }
  }
  delete layout.yaxis?.scaleanchor; // Plotly's answer would depend on what it drew before
  return layout;
}

// A heat map keeps its numbers for as long as they can be read.
function fittedTrace({ meta, ...trace }, width) {
  if (meta?.characters) {
    const cellWidth = (width - ROW_NAMES_WIDTH) / trace.x.length;
    if (cellWidth < meta.characters * SMALLEST_DIGIT) delete trace.texttemplate;
  }
  return trace;
}
