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
    ["CSV", "Save the figure's numbers as CSV", () => saveNumbers(figure)],
  );

  toolbar.classList.toggle("ws-below", Boolean(meta.toolsBelow));
  if (toolbar.childElementCount === buttons.length) return; // the same ones, which keep the focus
  toolbar.replaceChildren();
  for (const [name, title, onclick] of buttons) {
    element("button", "", toolbar, { type: "button", name, textContent: name, title, onclick });
  }
}
