// Play, pause and a slider, beneath a figure that has frames. Between two frames, points glide.

import { element } from "./dom.js";

export class Player {
  isPlaying = false;

  constructor(parent, onChange) {
    this.onChange = onChange;
    this.box = element("div", "ws-player", parent);
    this.button = element("button", "", this.box, {
      type: "button",
      onclick: () => this.isPlaying ? this.pause() : this.play(),
    });
    this.slider = element("input", "", this.box, {
      type: "range",
      min: 0,
      step: "any",
      ariaLabel: "Progress of training",
      oninput: () => {
        this.pause();
        onChange();
      },
    });
    this.caption = element("output", "", this.box, { ariaLive: "off" });
  }

  // It opens on the last frame.
  load(frames, secondsEach) {
    this.frames = frames;
    this.secondsEach = secondsEach;
    this.slider.max = frames.length - 1;
    this.slider.value = frames.length - 1;
    this.pause();
  }

  remove() {
    this.pause();
    this.box.remove();
  }

  pause() {
    this.isPlaying = false;
    this.button.textContent = "Play";
    cancelAnimationFrame(this.nextTick);
  }

  play() {
    this.isPlaying = true;
    this.button.textContent = "Pause";
    const last = this.frames.length - 1;
    const start = this.slider.valueAsNumber < last ? this.slider.valueAsNumber : 0;
    const began = performance.now();
    const tick = () => {
      const seconds = (performance.now() - began) / 1000;
      this.slider.value = start + seconds / this.secondsEach;
      this.onChange();
      if (this.slider.valueAsNumber < last) this.nextTick = requestAnimationFrame(tick);
      else this.pause();
    };
    tick();
  }

  // The figure's traces at the slider's place. A frame holds only what changes in each.
  tracesNow(traces) {
    const place = this.slider.valueAsNumber;
    const before = this.frames[Math.floor(place)].data;
    const after = this.frames[Math.ceil(place)].data;
    this.caption.textContent = this.frames[Math.round(place)].name;
    return traces.map((trace, at) => {
      const now = { ...trace, ...before[at] };
      if (trace.type === "scatter" && before[at]?.x) {
        now.x = partWay(before[at].x, after[at].x, place % 1);
        now.y = partWay(before[at].y, after[at].y, place % 1);
      }
      return now;
    });
  }
}

// A null is a gap in a line, and stays one.
function partWay(from, to, share) {
  return from.map((value, at) => value === null ? null : value + (to[at] - value) * share);
}
