// Save the numbers that a figure shows, as a CSV that a spreadsheet opens as text, never formulas.
// It is made here, so that it works in a saved file too, and costs nothing until it is asked for.

// The rule of embeddings/files/spreadsheets.py, whose readers take the apostrophe off again.
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;
const COLUMNS = ["series", "label", "x", "y", "x end", "y end", "x low", "x high", "value"];

export function saveNumbers(figure) {
  const lines = Array.from(rowsOf(figure), (row) => `${row.map(asCell).join(",")}\r\n`);
  // The byte-order mark makes Excel read it as UTF-8.
  const file = new Blob(["\ufeff", lines.join("")], { type: "text/csv" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${figure.name}.csv`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

function asCell(value) {
  if (typeof value !== "string") return value ?? "";
  const text = FORMULA.test(value) ? `'${value}` : value;
  // Semicolons and tabs are quoted too, since they divide cells in some countries' spreadsheets.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function rowsOf({ cloud, meta, traces, description }) {
  if (cloud) return cloudRows(cloud, meta.cloud);
  if (traces.length === 1 && traces[0].type === "heatmap") return matrixRows(traces[0]);
  return pointRows(traces, description.layout);
}

// Undoes what marks.text and marks.categories did to a word for Plotly's sake.
function plain(value) {
  if (typeof value !== "string") return value;
  const text = value.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  let end = text.length;
  while (text[end - 1] === "\u200b") end--;
  return text.slice(0, end);
}

function* cloudRows({ words, coordinates, dimensions, groups }, { titles, names }) {
  const axes = ["x", "y", "z"].slice(0, dimensions).map((name, axis) => titles[axis] || name);
  yield names ? ["word", ...axes, "group"] : ["word", ...axes];
  for (const [n, word] of words.entries()) {
    const point = coordinates.subarray(n * dimensions, (n + 1) * dimensions);
    const rounded = Array.from(point, (value) => Number(value.toPrecision(6)));
    yield names ? [word, ...rounded, names[groups[n]]] : [word, ...rounded];
  }
}

function matrixRows({ x, y, z }) {
  return [["", ...x.map(plain)], ...z.map((values, row) => [plain(y[row]), ...values])];
}

// A row for each point, bar, arrow or cell, with only the columns that this figure needs.
function pointRows(traces, layout) {
  const hasPanels = traces.some((trace) => trace.yaxis);
  const titleOf = (axis) => plain(layout[axis]?.title?.text);
  const points = traces.flatMap((trace) => {
    const panel = trace.yaxis && titleOf(trace.yaxis.replace("y", "yaxis"));
    const series = plain(trace.name) || panel;
    return pointsOf(trace).map((point) => ({ series, ...point }));
  });
  for (const axis of ["x", "y"]) {
    const { tickvals, ticktext = [] } = layout[`${axis}axis`] ?? {};
    ticktext.forEach((text, at) => points.push({ label: plain(text), [axis]: tickvals[at] }));
  }
  const used = COLUMNS.filter((column) => points.some((point) => (point[column] ?? "") !== ""));
  const header = used.map((column) => (!hasPanels && titleOf(`${column}axis`)) || column);
  return [header, ...points.map((point) => used.map((column) => point[column]))];
}

function pointsOf({ type, x = [], y = [], z, text, meta, error_x: interval }) {
  if (type === "heatmap") {
    return z.flatMap((values, row) =>
      values.map((value, column) => ({ x: plain(x[column]), y: plain(y[row]), value }))
    );
  }
  const points = [];
  for (let at = 0; at < x.length; at += meta?.arrows ? 3 : 1) {
    if (x[at] === null) continue; // a gap in a line
    const point = { x: plain(x[at]), y: plain(y[at]) };
    if (meta?.words) point.label = meta.words[at];
    else if (Array.isArray(text)) point.label = plain(text[at]);
    if (meta?.arrows) Object.assign(point, { "x end": x[at + 1], "y end": y[at + 1] });
    if (interval?.array) {
      const below = (interval.arrayminus ?? interval.array)[at];
      point["x low"] = Number((x[at] - below).toPrecision(12));
      point["x high"] = Number((x[at] + interval.array[at]).toPrecision(12));
    }
    points.push(point);
  }
  return points;
}
