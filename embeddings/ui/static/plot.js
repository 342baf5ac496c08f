// The two ways to put a figure on a page: in the app, and in a file that needs no server.
// figure.js says how the other scripts fit together.

import { element } from "./dom.js";
import { Figure } from "./figure.js";

const figuresByRoot = new WeakMap();
let plotlyArrival;

// In the app: Streamlit calls this whenever the page is run.
export function show({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ws-plot");
  if (!root) return;
  if (!figuresByRoot.has(root)) figuresByRoot.set(root, new Figure(root));
  figuresByRoot.get(root).load(data.figure, {
    name: data.name,
    plotly: fetchPlotly(),
    cloudBytes: fetchCloud,
    send: (event) => setTriggerValue("event", event),
  });
}

export function forget({ parentElement }) {
  const figure = figuresByRoot.get(parentElement.querySelector(".ws-plot"));
  if (figure && !figure.root.isConnected) figure.close();
}

// In a file: `root` is an empty <div class="ws-plot">, Plotly is on the page already, and `cloud`
// is a map's points in base64. Nothing is fetched or sent. The promise ends once it is drawn.
export function drawOffline(root, description, { name = "figure", cloud = "" } = {}) {
  const cloudBytes = () => Uint8Array.from(atob(cloud), (byte) => byte.charCodeAt(0)).buffer;
  return new Figure(root).load(description, { name, cloudBytes });
}

function fetchPlotly() {
  plotlyArrival ??= new Promise((resolve, reject) => {
    element("script", "", document.head, {
      src: new URL("plotly.js", import.meta.url),
      onload: resolve,
      onerror: () => {
        plotlyArrival = null; // so that the next figure tries again
        reject(new Error("The figure could not be loaded. Reload the page."));
      },
    });
  });
  return plotlyArrival;
}

async function fetchCloud(digest) {
  const response = await fetch(new URL(`wordscope/clouds/${digest}`, document.baseURI));
  if (!response.ok) {
    throw new Error("The map's points are no longer on the server. Reload the page.");
  }
  return response.arrayBuffer();
}
