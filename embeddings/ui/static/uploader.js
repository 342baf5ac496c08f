// A place to drop files. They go straight to the visitor's folder on the server, by the steps that
// server/upload_routes.py describes, and Python is told once they are there.

import { element } from "./dom.js";

const TRIES = 6; // for each file, when the connection drops
const MOST_LISTED = 40;
const uploaders = new WeakMap();

export function show({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector(".ws-uploader");
  if (!root) return;
  if (!uploaders.has(root)) uploaders.set(root, new Uploader(root, data));
  uploaders.get(root).update(data, (event) => setTriggerValue("event", event));
}

class Uploader {
  constructor(root, { label, hint, terms, several }) {
    const zone = element("label", "ws-drop", root);
    element("strong", "", zone, { textContent: label });
    element("span", "", zone, {
      textContent: ` · Drop ${several ? "files" : "a file"} here, or click to choose.`,
    });
    element("small", "", zone, { textContent: `${hint} ${terms}` });
    this.input = this.picker(zone, { ariaLabel: label, multiple: several }, false);
    this.input.ondragenter = () => zone.classList.add("ws-over");
    this.input.ondragleave = () => zone.classList.remove("ws-over");
    this.input.ondrop = this.input.ondragleave;
    this.more = this.picker(root, { hidden: true, multiple: true }, true);
    this.status = element("div", "", root);
    this.held = element("div", "ws-held", root);
  }

  picker(parent, properties, adds) {
    const input = element("input", "", parent, { type: "file", ...properties });
    input.onchange = () => {
      const files = [...input.files];
      input.value = ""; // so that the same file can be chosen again
      if (files.length) this.upload(files, adds);
    };
    return input;
  }

  update({ ticket, files, several }, tell) {
    this.ticket = ticket;
    this.tell = tell;
    this.held.replaceChildren();
    const button = (parent, textContent, onclick, more) =>
      element("button", "", parent, { type: "button", textContent, onclick, ...more });
    for (const [name, size, id] of files.slice(0, MOST_LISTED)) {
      const chip = element("span", "", this.held);
      element("bdi", "", chip, { textContent: name });
      element("small", "", chip, { textContent: ` ${size}` });
      button(chip, "×", () => tell({ remove: [id] }), { ariaLabel: `Remove ${name}` });
    }
    if (files.length > MOST_LISTED) {
      element("span", "", this.held, { textContent: `and ${files.length - MOST_LISTED} more` });
    }
    if (files.length && several) button(this.held, "Add more", () => this.more.click());
    if (files.length > 1) {
      button(this.held, "Remove all", () =>
        tell({
          remove: files.map(([, , id]) => id),
        }));
    }
  }

  async upload(files, adds) {
    this.stop?.abort();
    const stop = new AbortController();
    this.stop = stop;
    const query = adds ? "?add" : "";
    const place = () => new URL(`wordscope/uploads/${this.ticket}`, document.baseURI);
    const bar = this.showProgress(files, stop);
    try {
      const list = JSON.stringify(files.map((file) => [file.name, file.size]));
      const batch = await persist(() => request("POST", `${place()}${query}`, list, stop.signal));
      let sent = 0;
      for (const [number, file] of files.entries()) {
        const report = (bytes) => bar.setAttribute("value", sent + bytes);
        await persist(() =>
          request("PUT", `${place()}/${batch}/${number}${query}`, file, stop.signal, report)
        );
        sent += file.size;
      }
      this.status.replaceChildren();
      this.tell({ landed: batch });
    } catch (error) {
      if (this.stop !== stop) return; // another upload has taken its place
      this.status.replaceChildren();
      const textContent = `Nothing was uploaded. ${error.message}`;
      if (!stop.signal.aborted) {
        element("div", "ws-notice", this.status, { role: "alert", textContent });
      }
    }
  }

  showProgress(files, stop) {
    this.status.replaceChildren();
    const box = element("div", "ws-progress ws-held", this.status);
    element("button", "", box, {
      type: "button",
      textContent: "Cancel the upload",
      onclick: () => {
        stop.abort();
        box.remove(); // at once, though a try may be waiting its turn
      },
    });
    const max = files.reduce((total, file) => total + file.size, 1);
    return element("progress", "", box, { max, value: 0, ariaLabel: "Uploading" });
  }
}

class LostConnection extends Error {}

async function persist(attempt) {
  for (let tries = 1;; tries++) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof LostConnection) || tries === TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 * 2 ** tries));
    }
  }
}

// XMLHttpRequest, since fetch cannot say how much it has sent.
function request(method, address, body, signal, report) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const call = new XMLHttpRequest();
    call.open(method, address);
    call.upload.onprogress = (event) => report?.(event.loaded);
    call.onload = () => {
      if (call.status === 200) resolve(call.responseText);
      else if ([403, 422].includes(call.status)) reject(new Error(call.responseText));
      else reject(new Error(`The server answered ${call.status} ${call.statusText}.`));
    };
    call.onerror = () =>
      reject(new LostConnection("The connection was lost. Choose the file again."));
    call.onabort = () => reject(new Error("It was cancelled."));
    signal.addEventListener("abort", () => call.abort());
    call.send(body);
  });
}
