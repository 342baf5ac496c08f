// Save the numbers that a figure shows, as a CSV that a spreadsheet opens as text, never formulas.
// It is made here, so that it works in a saved file too, and costs nothing until it is asked for.
// What a figure can say about its CSV is described at `figure` in embeddings/figures/marks.py.

// The rule of embeddings/files/spreadsheets.py, whose readers take the apostrophe off again.
const FORMULA = /^'*(\s*[=+\-@]|[\t\r])/;
const COLUMNS = ["word", "group", "joined to", "x", "y", "x end", "y end", "value", "low", "high"];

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
  if (typeof value === "number") return value;
  const written = String(value ?? "");
  const text = FORMULA.test(written) ? `'${written}` : written;
  // Semicolons and tabs are quoted too, since they divide cells in some countries' spreadsheets.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function rowsOf({ cloud, meta, traces, description }) {
  if (cloud) return cloudRows(cloud, meta.cloud);
  if (meta.table) return meta.table;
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
  return [["word", ...x.map(plain)], ...z.map((values, row) => [plain(y[row]), ...values])];
}

// A row for each point, bar or cell, with only the columns that this figure needs.
function pointRows(traces, layout) {
  const meant = traces.filter(({ meta }) => !meta?.decoration);
  const points = meant.filter(({ meta }) => !meta?.arrows).flatMap((trace) => {
    const panel = trace.yaxis && titleOf(layout[trace.yaxis.replace("y", "yaxis")]);
    const group = plain(trace.name) || panel;
    return pointsOf(trace, layout).map((point) => ({ group, ...point }));
  });
  for (const trace of meant.filter(isJoining)) join(points, trace);

  const used = COLUMNS.filter((column) => points.some((point) => (point[column] ?? "") !== ""));
  const hasPanels = traces.some((trace) => trace.yaxis);
  const titles = hasPanels ? {} : { x: titleOf(layout.xaxis), y: titleOf(layout.yaxis) };
  const header = used.map((column) => layout.meta.headings?.[column] || titles[column] || column);
  return [header, ...points.map((point) => used.map((column) => point[column]))];
}

const titleOf = (axis) => plain(axis?.title?.text);

function pointsOf({ type, x = [], y = [], z, text, meta, error_x, error_y }, { xaxis }) {
  if (type === "heatmap") {
    return z.flatMap((values, row) =>
      values.map((value, column) => ({ word: plain(x[column]), y: plain(y[row]), value }))
    );
  }
  return x.flatMap((across, at) => {
    if (across === null) return []; // a gap in a line, or a word that a model lacks
    const interval = intervalOf(across, error_x, at) ?? intervalOf(y[at], error_y, at);
    // Along an axis of names, a point has a name and not a number.
    const name = typeof across === "string" ? across : xaxis?.ticktext?.[Math.round(across)];
    if (name !== undefined) return { word: plain(name), y: y[at], ...interval };
    if (typeof y[at] === "string") return { word: plain(y[at]), x: across, ...interval };
    return { word: meta?.words?.[at] ?? plain(text?.[at]), x: across, y: y[at], ...interval };
  });
}

function intervalOf(middle, whiskers, at) {
  if (!Number.isFinite(whiskers?.array?.[at])) return null;
  const below = (whiskers.arrayminus ?? whiskers.array)[at];
  const rounded = (value) => Number(value.toPrecision(12));
  return { low: rounded(middle - below), high: rounded(middle + whiskers.array[at]) };
}

// A line with neither a tip nor a name only guides the eye.
function isJoining({ meta, name, marker }) {
  return meta?.arrows && (name || marker.size.some(Boolean));
}

// An arrow goes in the row of the word that it leaves: as the word that it reaches, or the place.
function join(points, { x, y }) {
  const wordsAt = (at) =>
    points.filter((each) => each.word && each.x === x[at] && each.y === y[at]);
  for (let at = 0; at < x.length; at += 3) {
    const tail = wordsAt(at).find((each) => !each.isJoined);
    if (!tail) continue;
    const [head] = wordsAt(at + 1);
    const end = head ? { "joined to": head.word } : { "x end": x[at + 1], "y end": y[at + 1] };
    Object.assign(tail, end, { isJoined: true });
  }
}
