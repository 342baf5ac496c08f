// A map's points, which are too many for Plotly, and where each falls on the screen.
// 3D is the same picture, with the points turned first. A word is known by its number, n.

import { clamp } from "./dom.js";

const PIXELS_PER_RADIAN = 150;

export class Cloud {
  yaw = 0.6;
  pitch = 0.35;

  // `bytes` holds every coordinate as a float32, a byte for each word's group, and then the words
  // in UTF-8 with a zero between them.
  constructor(bytes, { digest, count, dimensions }) {
    Object.assign(this, { digest, count, dimensions });
    this.coordinates = new Float32Array(bytes, 0, count * dimensions);
    this.groups = new Uint8Array(bytes, this.coordinates.byteLength, count);
    const text = new Uint8Array(bytes, this.coordinates.byteLength + count);
    this.words = new TextDecoder("utf-8", { ignoreBOM: true }).decode(text).split("\0");
    this.points = dimensions === 3 ? inUnitBall(this.coordinates) : this.coordinates;

    // `locate` fills these. They are made once, since there may be millions of words.
    this.x = new Float32Array(count);
    this.y = new Float32Array(count);
    this.nearness = new Float32Array(count); // to the viewer, from -1 to 1
    this.roomForInView = new Uint32Array(count);
    this.inView = this.roomForInView.subarray(0, 0);
  }

  turn(across, down) {
    this.yaw += across / PIXELS_PER_RADIAN;
    this.pitch = clamp(this.pitch + down / PIXELS_PER_RADIAN, -1.5, 1.5);
  }

  // The screen's three directions, in the cloud's coordinates.
  get directions() {
    if (this.dimensions === 2) return { right: [1, 0, 0], up: [0, 1, 0], out: [0, 0, 0] };
    const [cosYaw, sinYaw] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    const [cosPitch, sinPitch] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    return {
      right: [cosYaw, 0, sinYaw],
      up: [sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch],
      out: [-sinYaw * cosPitch, sinPitch, cosYaw * cosPitch],
    };
  }

  // Work out where each point is on the screen, and which are in view. This runs for every word in
  // every frame, so the loop calls nothing and makes no objects.
  locate({ origin, perUnit, box }) {
    const { points, count, dimensions, x, y, nearness, roomForInView } = this;
    const { right, up, out } = this.directions;
    const [rightX, rightY, rightZ] = right.map((part) => part * perUnit.x);
    const [upX, upY, upZ] = up.map((part) => part * perUnit.y);
    const [outX, outY, outZ] = out;
    let seen = 0;
    for (let n = 0; n < count; n++) {
      const pointX = points[n * dimensions];
      const pointY = points[n * dimensions + 1];
      const pointZ = dimensions === 3 ? points[n * dimensions + 2] : 0;
      const across = origin.x + rightX * pointX + rightY * pointY + rightZ * pointZ;
      const down = origin.y + upX * pointX + upY * pointY + upZ * pointZ;
      x[n] = across;
      y[n] = down;
      nearness[n] = outX * pointX + outY * pointY + outZ * pointZ;
      if (across >= box.left && across < box.right && down >= box.top && down < box.bottom) {
        roomForInView[seen++] = n;
      }
    }
    this.inView = roomForInView.subarray(0, seen);
  }

  // The pixels at which the three axes of a cloud in 3D end.
  axisEnds(scale) {
    if (this.dimensions === 2) return [];
    const { right, up } = this.directions;
    return [0, 1, 2].map((axis) => scale.toPixels([0.8 * right[axis], 0.8 * up[axis]]));
  }

  pixelOf(n) {
    return { x: this.x[n], y: this.y[n] };
  }

  // A word in the form that labels and the pointer use.
  mark(n, { colours, names }) {
    return {
      ...this.pixelOf(n),
      index: n,
      word: this.words[n],
      group: names?.[this.groups[n]],
      colour: colours[this.groups[n] % colours.length],
      link: true,
      side: "top",
    };
  }

  // The nearest word that is within `reach` pixels, or null.
  nearest(pixel, reach) {
    let nearest = null;
    let least = reach;
    for (const n of this.inView) {
      const away = Math.abs(this.x[n] - pixel.x) + Math.abs(this.y[n] - pixel.y);
      if (away < least) {
        nearest = n;
        least = away;
      }
    }
    return nearest;
  }

  // A point is inside a polygon if a ray from it, to the right, crosses an odd number of edges.
  inside(polygon) {
    const edges = polygon.map((corner, at) => ({ from: corner, to: polygon.at(at - 1) }));
    return this.inView.filter((n) => {
      let crossings = 0;
      for (const { from, to } of edges) {
        const isLevel = (from.y > this.y[n]) !== (to.y > this.y[n]);
        if (!isLevel) continue;
        const along = (this.y[n] - from.y) / (to.y - from.y);
        if (this.x[n] < from.x + along * (to.x - from.x)) crossings++;
      }
      return crossings % 2 === 1;
    });
  }
}

// Points in 3D, centred and scaled so that the furthest is 1 from the origin.
function inUnitBall(coordinates) {
  const count = coordinates.length / 3;
  const mean = [0, 0, 0];
  for (let at = 0; at < coordinates.length; at++) mean[at % 3] += coordinates[at] / count;
  const centred = coordinates.map((value, at) => value - mean[at % 3]);
  let radius = 1e-9;
  for (let at = 0; at < centred.length; at += 3) {
    radius = Math.max(radius, Math.hypot(centred[at], centred[at + 1], centred[at + 2]));
  }
  return centred.map((value) => value / radius);
}
