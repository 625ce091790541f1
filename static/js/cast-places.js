// The arithmetic of `cast.js`: how large the portraits can be, and which cell each takes. Lengths are in rem.

/** @typedef {{size: string, width: number, height: number, columns: number, rows: number}} Grid */

const SIZES = [
  { size: "large", width: 10, height: 12 },
  { size: "medium", width: 8, height: 9.5 },
  { size: "small", width: 6.8, height: 7 },
  { size: "tiny", width: 4.2, height: 5.2 },
];

/**
 * The largest cells that hold this many, with two to spare unless that takes the smallest.
 * If even the smallest do not, rows are added.
 * @param {number} count
 * @param {number} width
 * @param {number} height
 * @returns {Grid}
 */
export function gridFor(count, width, height) {
  const grids = SIZES.map((cell) => ({
    ...cell,
    columns: Math.max(1, Math.floor(width / cell.width)),
    rows: Math.floor(height / cell.height),
  }));
  const holding = (/** @type {number} */ many) => grids.find(({ columns, rows }) => columns * rows >= many);
  const smallest = grids[grids.length - 1];
  const [roomy, tight] = [holding(count + 2), holding(count)];
  return (
    (roomy === smallest ? tight : (roomy ?? tight)) ?? {
      ...smallest,
      rows: Math.ceil(count / smallest.columns),
    }
  );
}

/**
 * A cell for each figure, counted along the rows. Those that had one keep it. A first group stands in the
 * middle, in even rows, and newcomers take the free cells nearest to the middle of the top row.
 * @param {string[]} figures
 * @param {Map<string, number>} had
 * @param {Grid} grid
 */
export function seat(figures, had, { columns, rows }) {
  const cells = new Map([...had].filter(([figure]) => figures.includes(figure)));
  if (!cells.size) {
    const abreast = Math.ceil(figures.length / Math.ceil(figures.length / columns));
    const indent = Math.floor((columns - abreast) / 2);
    return new Map(
      figures.map((figure, n) => [figure, Math.floor(n / abreast) * columns + indent + (n % abreast)]),
    );
  }
  const taken = new Set(cells.values());
  const far = (/** @type {number} */ cell) =>
    Math.floor(cell / columns) * columns + Math.abs((cell % columns) - (columns - 1) / 2);
  const newcomers = figures.filter((figure) => !cells.has(figure));
  const free = Array.from({ length: columns * rows }, (_, cell) => cell).filter((cell) => !taken.has(cell));
  const nearest = free.sort((a, b) => far(a) - far(b)).slice(0, newcomers.length);
  for (const [n, cell] of nearest.sort((a, b) => a - b).entries()) cells.set(newcomers[n], cell);
  return cells;
}
