// The map's points, on a 2D canvas: quick for millions of words, and in no need of WebGL.
// 3D is the same picture, with the points turned first.

const DRAWN_SINGLY = 12000; // more than this in view are painted as pixels

export class Cloud {
  static async fetch({ digest, count, dimensions }) {
    const response = await fetch(new URL(`wordscope/clouds/${digest}`, document.baseURI));
    if (!response.ok) throw new Error("The map's points are no longer on the server. Reload the page.");
    const data = await response.arrayBuffer();
    const numbers = count * dimensions;
    return Object.assign(new Cloud(), {
      digest, count, dimensions, yaw: 0.6, pitch: 0.35,
      points: new Float32Array(data, 0, numbers),
      groups: new Uint8Array(data, 4 * numbers, count),
      words: new TextDecoder("utf-8", { ignoreBOM: true }).decode(new Uint8Array(data, 4 * numbers + count)).split("\0"),
      x: new Float32Array(count), y: new Float32Array(count), depth: new Float32Array(count),
      visible: new Uint32Array(count),
    }).centred();
  }

  // A cloud in 3D is moved and scaled to fit a ball about the origin, so that it can be turned.
  centred() {
    if (this.dimensions === 3) {
      const { points, count } = this;
      const mean = [0, 0, 0];
      points.forEach((value, at) => (mean[at % 3] += value / count));
      points.forEach((value, at) => (points[at] = value - mean[at % 3]));
      let radius = 1e-9;
      for (let at = 0; at < points.length; at += 3) radius = Math.max(radius, Math.hypot(points[at], points[at + 1], points[at + 2]));
      points.forEach((value, at) => (points[at] = value / radius));
    }
    return this;
  }

  turn(dx, dy) {
    this.yaw += dx / 150;
    this.pitch = Math.max(-1.5, Math.min(1.5, this.pitch + dy / 150));
  }

  // Rows that take a point to across, up and towards the viewer.
  get rotation() {
    if (this.dimensions === 2) return [[1, 0, 0], [0, 1, 0], [0, 0, 0]];
    const [cy, sy, cp, sp] = [Math.cos(this.yaw), Math.sin(this.yaw), Math.cos(this.pitch), Math.sin(this.pitch)];
    return [[cy, 0, sy], [sy * sp, cp, -cy * sp], [-sy * cp, sp, cy * cp]];
  }

  // Work out where each point is on the screen, and which are in view.
  locate({ x: [ax, bx], y: [ay, by], area }) {
    const { points, dimensions, x, y, depth, visible } = this;
    const [[a, b, c], [d, e, f], [g, h, i]] = this.rotation;
    let seen = 0;
    for (let n = 0, at = 0; n < this.count; n++, at += dimensions) {
      const p = points[at], q = points[at + 1], r = dimensions === 3 ? points[at + 2] : 0;
      const across = (x[n] = ax * (a * p + b * q + c * r) + bx);
      const down = (y[n] = ay * (d * p + e * q + f * r) + by);
      depth[n] = g * p + h * q + i * r;
      if (across >= area.left && across < area.right && down >= area.top && down < area.bottom) visible[seen++] = n;
    }
    this.inView = visible.subarray(0, seen);
  }

  paint(canvas, { colours, focus, lit }, scale) {
    const pen = canvas.getContext("2d");
    const { x, y, depth, groups, inView } = this;
    const strength = focus === null ? 1 : 0.35;
    const dot = (n, radius) => {
      pen.fillStyle = colours[groups[n]];
      pen.beginPath();
      pen.arc(x[n], y[n], radius * (1 + 0.5 * depth[n]), 0, 7);
      pen.fill();
    };
    if (inView.length > DRAWN_SINGLY) this.#dust(pen, colours, strength, canvas.width / canvas.clientWidth);
    else {
      const radius = Math.max(1.7, Math.min(4.5, 60 / Math.sqrt(inView.length)));
      pen.globalAlpha = strength * (inView.length > 500 ? 0.42 : 0.9);
      inView.forEach((n) => dot(n, radius));
    }
    const { left, top, right, bottom } = scale.area;
    pen.clip(new Path2D(`M${left} ${top}H${right}V${bottom}H${left}Z`));
    pen.globalAlpha = 1;
    pen.strokeStyle = "#8a919c";
    const segment = (x0, y0, x1, y1) => pen.stroke(new Path2D(`M${x0} ${y0}L${x1} ${y1}`));
    for (const end of this.axisEnds(scale)) segment(scale.x[1], scale.y[1], end.x, end.y);
    for (const n of lit) segment(x[focus], y[focus], x[n], y[n]);
    for (const n of lit) dot(n, 5);
    if (focus !== null) dot(focus, 8);
  }

  #dust(pen, colours, strength, ratio) {
    const { width, height } = pen.canvas;
    const image = pen.createImageData(width, height);
    const pixels = image.data;
    const inks = colours.map((hex) => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)));
    const opacity = Math.max(50, Math.min(220, 2.5e7 / this.inView.length)) * ratio;
    for (let k = this.inView.length - 1; k >= 0; k--) {
      const n = this.inView[k];
      const at = 4 * (((this.y[n] * ratio) | 0) * width + ((this.x[n] * ratio) | 0));
      const ink = inks[this.groups[n]];
      pixels[at] = ink[0];
      pixels[at + 1] = ink[1];
      pixels[at + 2] = ink[2];
      pixels[at + 3] = Math.min(200 * strength, pixels[at + 3] + opacity * strength);
    }
    pen.putImageData(image, 0, 0);
  }

  axisEnds({ x: [ax, bx], y: [ay, by] }) {
    const [across, up] = this.rotation;
    return this.dimensions === 2 ? [] : [0, 1, 2].map((k) => ({ x: ax * 0.8 * across[k] + bx, y: ay * 0.8 * up[k] + by }));
  }

  mark(n, colours, more) {
    return { index: n, x: this.x[n], y: this.y[n], word: this.words[n], colour: colours[this.groups[n]], link: true, side: "top", ...more };
  }

  // Like a street map: the chosen word and its neighbours, then the rest from the most frequent.
  label(layout, { colours, focus, lit, titles }, scale) {
    const chosen = new Set(focus === null ? [] : [focus, ...lit]);
    const isSparse = this.inView.length <= 150;
    for (const n of isSparse ? this.inView : chosen) layout.take(this.x[n] - 3, this.y[n] - 3, 6, 6);
    for (const n of chosen) layout.add(this.mark(n, colours, { size: n === focus ? 22 : 17, strong: true }), { insist: true });
    this.axisEnds(scale).forEach((end, k) => {
      if (titles[k]) layout.add({ ...end, word: titles[k], size: 13, side: "top", colour: "#8a919c" }, { insist: true });
    });
    const furthest = this.inView.length > 60 ? 24 : Infinity; // among many words, long leaders tangle
    for (const n of this.inView) {
      if (layout.isExhausted) break;
      const x = this.x[n], y = this.y[n];
      if (!isSparse && (layout.isTaken(x, y - 8) || layout.meets(x - 16, y - 19, 32, 16))) continue; // no room even for a short word
      if (chosen.has(n)) continue;
      const size = isSparse || layout.placed.length < 25 ? 16 : 14;
      layout.add(this.mark(n, colours, { size, faded: focus !== null }), { insist: isSparse, margin: isSparse ? 0 : 6, furthest });
    }
  }

  nearest(px, py, reach) {
    let best = null;
    for (const n of this.inView) {
      const distance = Math.abs(this.x[n] - px) + Math.abs(this.y[n] - py);
      if (distance < reach) [best, reach] = [n, distance];
    }
    return best;
  }

  // The points inside a polygon, by counting the edges that a ray from each crosses.
  inside(polygon) {
    return this.inView.filter((n) => {
      let isInside = false;
      for (let k = 0, j = polygon.length - 1; k < polygon.length; j = k++) {
        const a = polygon[k], b = polygon[j];
        if (a.y > this.y[n] !== b.y > this.y[n] && this.x[n] < a.x + ((b.x - a.x) * (this.y[n] - a.y)) / (b.y - a.y)) isInside = !isInside;
      }
      return isInside;
    });
  }
}
