// Making SVG.

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children.filter(Boolean));
  return element;
}

/** A path through these points. The step of no length makes a single point show as a dot. */
export const through = (points) => `M${points.join("L")}h0`;
