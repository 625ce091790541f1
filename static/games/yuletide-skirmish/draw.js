// Small builders for HTML and SVG. Text only ever goes in as text.

const SPRITE = new URL("pieces.svg", import.meta.url).pathname;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const art = (name, size = 100, x = 0, y = 0, more = {}) =>
  svg("use", { href: `${SPRITE}#${name}`, width: size, height: size, x, y, ...more });

export const picture = (name, classes = "") =>
  svg("svg", { viewBox: "0 0 100 100", class: `ys-art ${classes}`, "aria-hidden": "true" }, art(name));

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

// Rounding must not promise a sure thing, or deny a slim chance.
export const percent = (chance) =>
  `${chance <= 1e-9 ? 0 : chance >= 1 - 1e-9 ? 100 : Math.min(99, Math.max(1, Math.round(chance * 100)))}%`;
