// Where the foes stand in the scene. Each keeps its place while others come and go, as long as there is room.

import { $, $$, listen } from "./dom.js";
import { gridFor, seat } from "./cast-places.js";

/** @type {Map<string, number>} each figure's cell */
let cells = new Map();
/** @type {import("./cast-places.js").Grid | null} */
let grid = null;
let room = "";

function arrange() {
  const cast = $("#cast");
  if (!cast) return;
  /** @type {HTMLElement[]} */
  const figures = $$(".figure", cast);
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const [width, height] = [cast.clientWidth / rem, cast.clientHeight / rem];
  const resized = room !== `${innerHeight} ${$("#stage").clientWidth}`;
  const outgrown =
    !grid || figures.length > grid.columns * grid.rows || grid.rows * grid.height > height + 0.1;
  if (!grid || resized || outgrown || !figures.some(({ id }) => cells.has(id))) {
    grid = gridFor(figures.length, width, height);
    cells = new Map();
  }
  room = `${innerHeight} ${$("#stage").clientWidth}`;
  cells = seat(
    figures.map(({ id }) => id),
    cells,
    grid,
  );
  cast.dataset.size = grid.size;
  cast.style.setProperty("--columns", grid.columns);
  cast.style.setProperty("--cell-width", `${grid.width}rem`);
  cast.style.setProperty("--cell-height", `${grid.height}rem`);
  for (const figure of figures) {
    const cell = cells.get(figure.id) ?? 0;
    figure.style.gridArea = `${Math.floor(cell / grid.columns) + 1} / ${(cell % grid.columns) + 1}`;
  }
}

/** @type {string[]} the figures that have a token on the map in view */
let onMap = [];

/** What a figure's card says of it also holds for its portrait in the scene. */
function mark() {
  for (const figure of $$("#cast .figure"))
    figure.classList.toggle("on-map", onMap.includes(figure.dataset.figure));
  for (const hero of $$(".heroes li")) {
    const card = document.getElementById(hero.id.replace("hero", "figure"));
    for (const state of ["out", "current"])
      hero.classList.toggle(state, Boolean(card?.classList.contains(state)));
  }
}

listen("tokens", (/** @type {string[]} */ figures) => {
  onMap = figures;
  mark();
});
listen("drawn", (root) => {
  if (root !== document.body && !root.closest(".scene, .rail")) return;
  mark();
  arrange();
});
const watcher = new ResizeObserver(arrange);
for (const area of $$(".upstage")) watcher.observe(area);
