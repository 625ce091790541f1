// Small builders for HTML and SVG. Text only ever goes in as text.

/** As in HTML, an attribute that is true is there, and one that is false or null is left out. */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

function fill(element, attributes, children) {
  set(element, attributes).append(...children.flat(Infinity).filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A path through these points. The step of no length makes a single point show as a dot. */
export const through = (points) => `M${points.join("L")}h0`;
