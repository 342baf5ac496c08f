// What has been typed and not yet saved. It waits in the browser's own storage, so that it
// outlives a lost connection, a reload and a restart of the server.
//
// A box is known by a key, NOTEBOOK/STEP/FIELD, which is also its address on the server.

import { stored } from "./storage.js";

const PREFIX = "wordscope.unsaved.";
const PAUSE = 1000; // milliseconds between saves while someone types
const RETRY = 3000;
const PATIENCE = 10000;

const onDevice = (use) => stored("localStorage", use);

class Outbox {
  waiting = new Map(); // key → text
  saved = new Map(); // key → { text, revision }
  refused = new Map(); // key → { text, reason, isGone }
  isOffline = false;
  onchange = () => {};

  constructor() {
    for (const [name, text] of Object.entries(onDevice((storage) => ({ ...storage })) ?? {})) {
      if (name.startsWith(PREFIX)) this.waiting.set(name.slice(PREFIX.length), text);
    }
    addEventListener("online", () => this.flush());
    document.addEventListener("visibilitychange", () => this.flush());
    this.flush();
  }

  put(key, text) {
    this.waiting.set(key, text);
    this.refused.delete(key);
    onDevice((storage) => storage.setItem(PREFIX + key, text));
    this.flushIn(PAUSE);
    this.onchange();
  }

  holds(key) {
    return this.waiting.has(key) || this.refused.has(key);
  }

  // What was typed in a box, if a page drawn from that revision of the notebook cannot know it.
  newerThan(key, revision) {
    const saved = this.saved.get(key);
    return this.waiting.get(key) ?? this.refused.get(key)?.text ??
      (saved?.revision > revision ? saved.text : undefined);
  }

  stateOf(key) {
    if (this.refused.has(key)) return { state: "refused", reason: this.refused.get(key).reason };
    if (!this.waiting.has(key)) return { state: "saved" };
    return { state: this.isOffline ? "offline" : "sending" };
  }

  // What was refused may be accepted by now, or its step may have been deleted.
  tryAgain(notebook) {
    for (const [key, { text }] of [...this.refused]) {
      if (key.startsWith(`${notebook}/`)) this.put(key, text);
    }
  }

  // Why some words that are on screen are not in a notebook, if any are not.
  refusalIn(notebook) {
    const found = [...this.refused].find(([key, { isGone }]) =>
      key.startsWith(`${notebook}/`) && !isGone
    );
    return found?.[1].reason;
  }

  flushIn(milliseconds) {
    this.timer ??= setTimeout(() => {
      this.timer = null;
      this.flush();
    }, milliseconds);
  }

  // Send what is waiting, one flush after another so that old words never overtake new ones.
  // The promise says whether the server was reached.
  flush() {
    this.latest = (this.latest ?? Promise.resolve()).then(async () => {
      try {
        for (const [key, text] of [...this.waiting]) await this.send(key, text);
        this.isOffline = false;
      } catch {
        this.isOffline = true;
        this.flushIn(RETRY);
      }
      this.onchange();
      return !this.isOffline;
    });
    return this.latest;
  }

  async send(key, text) {
    const address = new URL(`wordscope/notebooks/${key}`, document.baseURI);
    const response = await fetch(address, {
      method: "PUT",
      body: text,
      signal: AbortSignal.timeout(PATIENCE),
    });
    const { revision, reason } = await response.json(); // a proxy's error page fails here, to be tried again
    if (response.ok) this.saved.set(key, { text, revision });
    if (this.waiting.get(key) !== text) return; // more was typed meanwhile
    this.waiting.delete(key);
    if (!response.ok) this.refused.set(key, { text, reason, isGone: response.status === 404 });
    // Words refused for lack of room stay on the device. Those of a deleted step do not.
    if (response.ok || response.status === 404) {
      onDevice((storage) =>
        storage.getItem(PREFIX + key) === text && storage.removeItem(PREFIX + key)
      );
    }
  }
}

export const outbox = new Outbox();
