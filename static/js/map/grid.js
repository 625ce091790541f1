// Square and hex grids. Hexes in columns are hexes in rows with x and y swapped.

import { svg } from "../elements.js";

const ROW = Math.sqrt(3) / 2; // from one row of hexes to the next, in cells
const turned = (grid, [x, y]) => (grid.form === "hex-columns" ? [y, x] : [x, y]);

/** The hex that holds a point, as three coordinates that add up to zero. */
function hexAt(grid, [x, y]) {
  const [across, down] = turned(grid, [(x - grid.x) / grid.size, (y - grid.y) / grid.size]);
  const exact = [across - down / ROW / 2, down / ROW, -across - down / ROW / 2];
  const hex = exact.map(Math.round);
  const errors = hex.map((whole, i) => Math.abs(whole - exact[i]));
  hex[errors.indexOf(Math.max(...errors))] -= hex[0] + hex[1] + hex[2];
  return hex;
}

/** Where a token this many cells wide comes to rest. One of even width sits on a corner. */
export function snap(grid, point, cells = 1) {
  const { form, size, x, y } = grid;
  if (form === "none") return point.map(Math.round);
  if (form === "square") {
    const shift = cells % 2 ? 0 : size / 2;
    return [x + shift, y + shift].map((origin, i) => Math.round(origin + Math.round((point[i] - origin) / size) * size));
  }
  const [q, r] = hexAt(grid, point);
  const [across, down] = turned(grid, [q + r / 2, r * ROW]);
  return [x + across * size, y + down * size].map(Math.round);
}

/** A diagonal step counts as one square. */
export function measure(grid, from, to) {
  const apart = [to[0] - from[0], to[1] - from[1]].map((length) => Math.abs(length) / grid.size);
  let [cells, names] = [Math.hypot(...apart), ["space", "spaces"]];
  if (grid.form === "square") [cells, names] = [Math.round(Math.max(...apart)), ["square", "squares"]];
  if (grid.form.startsWith("hex")) {
    const start = hexAt(grid, from);
    [cells, names] = [Math.max(...hexAt(grid, to).map((n, i) => Math.abs(n - start[i]))), ["hex", "hexes"]];
  }
  const length = Number((grid.unit ? cells * grid.distance : cells).toFixed(1));
  return `${length} ${grid.unit || names[Number(length !== 1)]}`;
}

/** The grid that a drag over this many cells means: corner to corner for squares, middle to middle for hexes.
 * Across their lines, hexes nest, and so lie closer than they do along one. */
export function linedUp(form, from, to, cells) {
  const [wide, high] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  const [along, across] = turned({ form }, [wide, high]);
  const isHex = form.startsWith("hex");
  const length = Math.max(along, isHex ? across / ROW : across);
  const size = Math.min(1000, Math.max(8, Math.round((100 * length) / cells) / 100));
  if (isHex) return { form, size, x: from[0], y: from[1] };
  return { form: "square", size, x: from[0] + size / 2, y: from[1] + size / 2 };
}

export function gridPattern(grid) {
  const { form, size, x, y } = grid;
  const corner = 1 / Math.sqrt(3);
  const hex = [[0, -corner], [0.5, -corner / 2], [0.5, corner / 2], [0, corner], [-0.5, corner / 2], [-0.5, -corner / 2], [0, -corner]];
  const outlines = form === "square"
    ? [[[0.5, 0], [0.5, 1]], [[0, 0.5], [1, 0.5]]]
    : [[0, 0], [1, 0], [0.5, ROW], [0, 2 * ROW], [1, 2 * ROW]].map(([a, b]) => hex.map(([c, d]) => turned(grid, [a + c, b + d])));
  const d = outlines.map((points) => `M${points.map((point) => point.map((n) => n * size)).join("L")}`).join("");
  const [width, height] = turned(grid, [size, form === "square" ? size : 2 * ROW * size]);
  const lines = [["light", 24], ["dark", 50]].map(([shade, thin]) => svg("path", { d, class: `grid-${shade}`, "stroke-width": size / thin }));
  return svg("pattern", { id: "map-grid", patternUnits: "userSpaceOnUse", x, y, width, height }, ...lines);
}
