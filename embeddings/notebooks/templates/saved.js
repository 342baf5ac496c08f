// Draws the figures of a saved notebook, with the scripts that draw them in the app.

import { drawOffline } from "wordscope/plot.js";

const PAPER_WIDTH = 675; // pixels; a little under the 180 mm that a printed page is given

const { pins } = JSON.parse(document.getElementById("wordscope-notebook").textContent);
const roots = document.querySelectorAll(".ws-plot");

async function unpackPlotly() {
  const base64 = document.getElementById("wordscope-plotly").textContent;
  const packed = new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const src = URL.createObjectURL(new Blob([await unpacked.blob()], { type: "text/javascript" }));
  await new Promise((onload, onerror) => {
    const script = Object.assign(document.createElement("script"), { src, onload, onerror });
    script.charset = "utf-8";
    document.head.append(script);
  });
}

function noteSize(root) {
  if (matchMedia("print").matches) return;
  root.style.setProperty("--width", `${root.clientWidth}px`);
  root.style.setProperty("--height", `${root.firstChild?.clientHeight}px`);
  root.style.setProperty("--to-paper", Math.min(1, PAPER_WIDTH / root.clientWidth));
}

await unpackPlotly();
for (const root of roots) {
  const figures = pins[root.dataset.pin].blocks.filter((block) => block.type === "figure");
  const { figure, name, cloud } = figures[root.dataset.figure];
  try {
    await drawOffline(root, figure, { name, cloud });
  } catch {
    root.textContent = "This figure could not be drawn.";
  }
  new ResizeObserver(() => noteSize(root)).observe(root);
}
