// A map's cloud, painted and labelled. A 2D canvas is quick enough for millions of words, and
// needs no WebGL. `about` is the figure's meta.cloud: `focus` is the chosen word or null, and `lit`
// holds its neighbours.

import { clamp, NARROW, RULE_COLOUR } from "./dom.js";

const MOST_DOTS = 12000; // more than this in view are painted as single pixels
const SPARSE = 150; // up to this many in view, every word tries hard for a label

export function paintCloud(canvas, cloud, about, scale) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const pen = canvas.getContext("2d");
  pen.scale(devicePixelRatio, devicePixelRatio);
  const { colours, focus, lit } = about;
  const strength = focus === null ? 1 : 0.35;
  if (cloud.inView.length > MOST_DOTS) paintDust(pen, cloud, colours, strength);
  else paintDots(pen, cloud, colours, strength);

  const { left, top, width, height } = scale.box;
  pen.beginPath();
  pen.rect(left, top, width, height);
  pen.clip();
  pen.globalAlpha = 1;
  for (const end of cloud.axisEnds(scale)) paintLine(pen, scale.origin, end);
  if (focus === null) return;
  for (const n of lit) paintLine(pen, cloud.pixelOf(focus), cloud.pixelOf(n));
  for (const n of lit) paintDot(pen, cloud, colours, n, 5);
  paintDot(pen, cloud, colours, focus, 8);
}

function paintLine(pen, from, to) {
  pen.strokeStyle = RULE_COLOUR;
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

function paintDot(pen, cloud, colours, n, radius) {
  pen.fillStyle = colours[cloud.groups[n] % colours.length];
  pen.beginPath();
  pen.arc(cloud.x[n], cloud.y[n], radius * (1 + 0.5 * cloud.nearness[n]), 0, 2 * Math.PI);
  pen.fill();
}

function paintDots(pen, cloud, colours, strength) {
  const count = cloud.inView.length;
  const radius = clamp(60 / Math.sqrt(count), 1.7, 4.5);
  pen.globalAlpha = strength * (count > 500 ? 0.42 : 0.9);
  for (const n of cloud.inView) paintDot(pen, cloud, colours, n, radius);
}

// A pixel grows more opaque with each word in it, and takes the colour of the most frequent.
function paintDust(pen, { x, y, groups, inView }, colours, strength) {
  const ratio = devicePixelRatio;
  const { width, height } = pen.canvas;
  const image = pen.createImageData(width, height);
  const rgba = image.data;
  const inks = Array.from({ length: 256 }, (_, group) => rgbOf(colours[group % colours.length]));
  const opacityOfOne = clamp(2.5e7 / inView.length, 50, 220) * ratio * strength;
  const mostOpacity = 200 * strength;
  for (let rank = inView.length - 1; rank >= 0; rank--) {
    const n = inView[rank];
    const at = 4 * (Math.trunc(y[n] * ratio) * width + Math.trunc(x[n] * ratio));
    const ink = inks[groups[n]];
    rgba[at] = ink[0];
    rgba[at + 1] = ink[1];
    rgba[at + 2] = ink[2];
    rgba[at + 3] = Math.min(mostOpacity, rgba[at + 3] + opacityOfOne);
  }
  pen.putImageData(image, 0, 0);
}

function rgbOf(hex) {
  return [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
}

// Like a street map: the chosen word and its neighbours, then the rest from the most frequent.
export function labelCloud(labels, cloud, about, scale) {
  const { focus, lit, titles } = about;
  const chosen = new Set(focus === null ? [] : [focus, ...lit]);
  const isSparse = cloud.inView.length <= SPARSE;
  for (const n of isSparse ? cloud.inView : chosen) labels.takeDot(cloud.pixelOf(n));
  for (const n of chosen) {
    labels.addAnywhere({ ...cloud.mark(n, about), size: n === focus ? 22 : 17, strong: true });
  }
  cloud.axisEnds(scale).forEach((end, axis) => {
    if (!titles[axis]) return;
    // On a phone a whole title would reach across the other axes, and seem to be theirs.
    const word = scale.box.width < NARROW ? titles[axis].split(": ")[0] : titles[axis];
    labels.addAnywhere({ ...end, word, size: 13, side: "top", colour: RULE_COLOUR });
  });

  const markOf = (n, size) => ({ ...cloud.mark(n, about), size, faded: focus !== null });
  const furthest = cloud.inView.length > 60 ? 24 : Infinity; // among many, long leaders tangle
  for (const n of cloud.inView) {
    if (labels.isExhausted) break;
    if (isSparse) {
      if (!chosen.has(n)) labels.addAnywhere(markOf(n, 16), furthest);
    } else if (labels.hasRoomAbove(cloud.x[n], cloud.y[n]) && !chosen.has(n)) {
      labels.addIfRoom(markOf(n, labels.placed.length < 25 ? 16 : 14));
    }
  }
}
