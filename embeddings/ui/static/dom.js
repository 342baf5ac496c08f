// Small helpers that several scripts use.

export const RULE_COLOUR = "#8a919c";
export const NARROW = 600; // pixels across a figure

// Make an element at the end of `parent`.
export function element(tag, className, parent, properties = {}) {
  const made = Object.assign(document.createElement(tag), { className, ...properties });
  return parent.appendChild(made);
}

export function svgElement(tag, parent) {
  return parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
}

export function clamp(value, lowest, highest) {
  return Math.max(lowest, Math.min(highest, value));
}

export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
