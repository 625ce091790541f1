// The map's tools. Each begins a gesture at a point, and gives back what to do as it moves and ends.

import { $, $$, listen, on, toast } from "../dom.js";
import { set, svg, through } from "../elements.js";
import { tell } from "../socket.js";
import { drawGrid, penWidth } from "./board.js";
import { camera } from "./camera.js";
import { map, settled } from "./follow.js";
import { linedUp, snap } from "./grid.js";
import { select } from "./moving.js";
import { dropRuler, holdRuler, ping, stream } from "./pointing.js";
import { placeOf } from "./tokens.js";

const MOST_POINTS = 500;

const frame = $("#map");
const option = (name) => $(`[name="${name}"]:is(:checked, :not([type=radio]))`, frame).value;
const onThisMap = (type, fields) => tell({ type, map: map.id, ...fields });
const sketch = (attributes) => $(".map-pointing").appendChild(svg("path", attributes));

/** The sketch stays until the server's answer has been drawn in its place. */
function sketching(path, move, finish) {
  const end = async (to) => {
    move(to);
    await finish(to);
    await settled();
    path.remove();
  };
  return { move, end, cancel: () => path.remove() };
}

function box(from, finish, kind = "") {
  const path = sketch({ class: `map-box ${kind}` });
  return sketching(path, ([x, y]) => set(path, { d: `M${from}H${x}V${y}H${from[0]}Z` }), finish);
}

function stroke(from, attributes, spacing, finish) {
  const path = sketch({ ...attributes, d: through([from]) });
  let points = [from];
  const move = (to) => {
    if (Math.hypot(to[0] - points.at(-1)[0], to[1] - points.at(-1)[1]) < spacing) return;
    if (points.length === MOST_POINTS) points = points.filter((_, i) => i % 2 === 0);
    points.push(to);
    set(path, { d: through(points) });
  };
  return sketching(path, move, () => finish(points));
}

export const tools = {
  select: (from) => box(from, (to) => {
    const inside = (id) => placeOf(id).every((n, i) => (n - from[i]) * (n - to[i]) <= 0);
    select(Object.keys(map.tokens).filter(inside));
    choose("move");
  }),

  ping: () => ({ end: ping }),

  ruler(from) {
    const others = stream("ruler");
    const move = (to) => {
      const points = [from, to].map((point) => snap(map.grid, point));
      holdRuler(points);
      others.update({ points });
    };
    // A moment more, so that the others are told where it ended.
    const stop = () => { setTimeout(others.stop, 150); dropRuler(); };
    return { move, end: stop, cancel: stop };
  },

  draw(from) {
    const colour = option("ink");
    const pen = { class: `map-sketch ink-${colour}`, "stroke-width": penWidth() };
    return stroke(from, pen, 4 / camera.zoom, (points) => onThisMap("mark.add", { points, colour }));
  },

  label: () => ({
    async end(at) {
      const input = $("[name=label]", frame);
      if (!input.value.trim()) toast("Type the label's words first, then tap the map.");
      else if (await onThisMap("mark.add", { points: [at], text: input.value, colour: option("ink") })) input.value = "";
    },
  }),

  erase(from, start) {
    const rubbed = new Set();
    const move = (to, { clientX, clientY }) => {
      for (const element of document.elementsFromPoint(clientX, clientY)) {
        const mark = element.closest("[data-mark]");
        if (mark) rubbed.add(set(mark, { opacity: 0.3 }));
      }
    };
    const cancel = () => rubbed.forEach((mark) => mark.removeAttribute("opacity"));
    move(from, start);
    const end = () => rubbed.size && onThisMap("mark.erase", { marks: [...rubbed].map((mark) => mark.dataset.mark) }).then(cancel);
    return { move, end, cancel };
  },

  fog(from) {
    const [kind, form] = [option("fog"), option("fog-form")];
    const paint = (points, more) => onThisMap("fog.paint", { shape: { covers: kind === "cover", form, points, ...more } });
    if (form === "rectangle") return box(from, (to) => to[0] !== from[0] && to[1] !== from[1] && paint([from, to]), kind);
    const radius = Math.min(1000, Math.ceil(option("brush") / camera.zoom));
    return stroke(from, { class: `map-sketch ${kind}`, "stroke-width": 2 * radius }, radius / 3, (points) => paint(points, { radius }));
  },

  grid(from) {
    const wanted = (to) => linedUp(map.grid.form, from, to, Math.max(1, Number(option("cells"))));
    const dragged = (to) => Math.hypot(to[0] - from[0], to[1] - from[1]) >= 8;
    const outline = box(from, async (to) => (dragged(to) && (await onThisMap("map.grid", { grid: wanted(to) }))) || drawGrid(map.grid));
    return {
      move(to) { outline.move(to); drawGrid(wanted(to)); },
      end: outline.end,
      cancel() { outline.cancel(); drawGrid(map.grid); },
    };
  },
};

export function choose(tool) {
  frame.dataset.tool = tool;
  for (const button of $$("[data-choose]", frame)) button.ariaPressed = String(button.dataset.choose === tool);
  for (const options of $$("[data-with]", frame)) options.hidden = !options.dataset.with.split(" ").includes(tool);
}

on("click", "[data-choose]", ({ dataset }) => choose(dataset.choose));
on("click", "[data-on-map]", ({ dataset }) => onThisMap(dataset.onMap, JSON.parse(dataset.fields ?? "{}")));
on("change", "[data-grid]", (input) => {
  const value = input.type === "number" ? input.valueAsNumber : input.value;
  if (input.reportValidity()) onThisMap("map.grid", { grid: { [input.dataset.grid]: value } });
});
on("change", "[data-lines-up]", (input) => {
  if (input.value && input.reportValidity()) onThisMap("map.grid", { [input.dataset.linesUp]: input.valueAsNumber });
});

listen("map", ({ patch }) => {
  if (patch || !map) return;
  frame.classList.toggle("private", !map.shown);
  for (const name of $$("[data-map-name]", frame)) name.textContent = map.name;
  for (const button of $$("[data-unplaced]", frame)) button.dataset.open = `panel/unplaced/?map=${map.id}`;
  for (const input of $$("[data-grid]", frame)) if (input !== document.activeElement) input.value = map.grid[input.dataset.grid];
  const { size, form } = map.grid;
  const across = (pixels, hexes) => Math.round(pixels / size / (form === hexes ? Math.sqrt(3) / 2 : 1));
  const numbers = { columns: across(map.width, "hex-columns"), rows: across(map.height, "hex-rows"), original_size: Number((size / map.scale).toFixed(2)) };
  for (const input of $$("[data-lines-up]", frame)) if (input !== document.activeElement) input.value = numbers[input.dataset.linesUp];
});
