// Drawing the map that `follow.js` holds: its picture, fog, grid and marks.

import { $, listen } from "../dom.js";
import { set, svg, through } from "../elements.js";
import { asViewer, me } from "../viewer.js";
import { camera, centreOn, fit } from "./camera.js";
import { map } from "./follow.js";
import { gridPattern } from "./grid.js";
import "./pointing.js";
import { dragged, drawToken, drawTokens, selected } from "./tokens.js";

const FOG_SIDE = 1536; // the GM's fog is only a tint, and need not be as sharp as the map
const FINGER = 44;

const frame = $("#map");
const picture = $(".map-picture");
let drawnMap;

export const penWidth = () => Math.max(map.width, map.height) / 350;

export function drawGrid(grid) {
  $(".map-pattern").replaceChildren(...(grid.form === "none" ? [] : [gridPattern(grid)]));
  set($(".map-grid"), { fill: grid.form === "none" ? "none" : "url(#map-grid)" });
}

function drawFog() {
  const canvas = $(".map-fog");
  canvas.hidden = !map.fog?.everywhere && !map.fog?.shapes.length;
  if (canvas.hidden) return;
  const scale = Math.min(1, FOG_SIDE / Math.max(map.width, map.height));
  Object.assign(canvas, { width: Math.ceil(map.width * scale), height: Math.ceil(map.height * scale) });
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "#10121c", strokeStyle: "#10121c", lineCap: "round", lineJoin: "round" });
  pen.scale(canvas.width / map.width, canvas.height / map.height);
  if (map.fog.everywhere) pen.fillRect(0, 0, map.width, map.height);
  for (const { covers, form, points, radius } of map.fog.shapes) {
    Object.assign(pen, { globalCompositeOperation: covers ? "source-over" : "destination-out", lineWidth: 2 * radius });
    if (form === "brush") pen.stroke(new Path2D(`${through(points)}h.01`));
    else pen.fillRect(...points[0], points[1][0] - points[0][0], points[1][1] - points[0][1]);
  }
}

function drawMarks() {
  const marks = Object.entries(map.marks).map(([id, { colour, text, lines }]) => {
    const [d, [x, y]] = [lines.map(through).join(""), lines[0][0]];
    const shapes = text
      ? [svg("text", { x, y, "font-size": 8 * penWidth(), "stroke-width": 1.5 * penWidth() }, text)]
      : [svg("path", { d, "stroke-width": penWidth() }), svg("path", { d, class: "reach" })];
    return svg("g", { class: `map-mark ink-${colour}`, "data-mark": id }, ...shapes);
  });
  $(".map-marks").replaceChildren(...marks);
}

/** On a small screen the whole map would make tokens too small to tap, so begin at one's own. */
function firstLook() {
  fit();
  const own = Object.values(map.tokens).find((token) => token.seat === me.seat);
  if (own && !me.isGm && map.grid.size * camera.zoom < FINGER * 0.6) centreOn(own.at, FINGER / map.grid.size);
}

function drawAll() {
  frame.hidden = !map;
  const isNew = drawnMap !== map?.id;
  drawnMap = map?.id;
  if (isNew) {
    picture.removeAttribute("src");
    selected.clear();
    dragged.clear();
  }
  if (!map) return;
  const source = asViewer(`maps/${map.id}/picture/?v=${map.picture}`).href;
  if (picture.src !== source || (picture.complete && !picture.naturalWidth)) picture.src = source;
  set($(".map-drawing"), { viewBox: `0 0 ${map.width} ${map.height}` });
  drawGrid(map.grid);
  drawFog();
  drawMarks();
  drawTokens();
  if (isNew) firstLook();
}

listen("map", ({ patch }) => {
  if (!patch) drawAll();
  else {
    for (const id of Object.keys(patch.tokens ?? {})) {
      dragged.delete(id);
      drawToken(id);
    }
    if (patch.marks) drawMarks();
    if ("turn" in patch) drawTokens();
  }
});
