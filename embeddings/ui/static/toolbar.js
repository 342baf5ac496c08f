// The buttons in a figure's corner.

import { saveNumbers } from "./csv.js";
import { element } from "./dom.js";
import { savePicture } from "./pictures.js";

export function fillToolbar(figure) {
  const { toolbar, meta, camera, pointer } = figure;
  const buttons = [];
  if (figure.cloud && figure.send) {
    buttons.push(["Lasso", "Draw round some words to list them", () => pointer.toggleLasso()]);
  }
  if (meta.plane) {
    buttons.push(
      ["+", "Zoom in", () => camera.zoom(1.7)],
      ["−", "Zoom out", () => camera.zoom(1 / 1.7)],
      ["Fit", "Fit everything in view", () => camera.fit()],
    );
  }
  buttons.push(
    ["PNG", "Save as PNG", () => savePicture(figure, "png")],
    ["SVG", "Save as SVG", () => savePicture(figure, "svg")],
    ["CSV", "Save the figure's numbers as CSV", () => saveCsv(figure)],
  );

  // Where a figure has headings along its top, the buttons get a strip of their own above them.
  const { xaxis, annotations } = figure.description.layout;
  figure.root.classList.toggle("ws-headed", xaxis?.side === "top" || Boolean(annotations));
  if (toolbar.childElementCount === buttons.length) return; // the same ones, which keep the focus
  toolbar.replaceChildren();
  for (const [name, title, onclick] of buttons) {
    element("button", "", toolbar, { type: "button", name, textContent: name, title, onclick });
  }
}

// The page may have more numbers than it gave the figure: see `fuller_csv` in show.py.
function saveCsv(figure) {
  const around = figure.root.closest(".st-key-fuller-csv");
  const fuller = around?.querySelector('[data-testid="stDownloadButton"] button');
  if (fuller) fuller.click();
  else saveNumbers(figure);
}
