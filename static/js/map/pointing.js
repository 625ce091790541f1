// Drags, pings and rulers, which are passed between screens and never stored.

import { $, listen } from "../dom.js";
import { svg, through } from "../elements.js";
import { newId, signal } from "../socket.js";
import { me } from "../viewer.js";
import { camera } from "./camera.js";
import { map } from "./follow.js";
import { measure } from "./grid.js";
import { dragged, place } from "./tokens.js";

const EVERY = 60; // ms between frames while the pointer moves
const REPEAT = 600; // and while it rests
const FORGET = 2000;

const pointer = newId();
const layer = $(".map-pointing");
const timers = new Map();
const rulers = new Map();

function later(key, forget) {
  clearTimeout(timers.get(key));
  timers.set(key, setTimeout(() => { timers.delete(key); forget(); }, FORGET));
}

const passOn = (what, fields) => me.viewAs || signal({ type: "pointing", what, map: map.id, pointer, ...fields });

/** Keep the others told of something that is held, until `stop`. */
export function stream(what) {
  let fields, moved, sentAt = 0;
  const timer = setInterval(() => {
    if (!fields || !map || (!moved && Date.now() - sentAt < REPEAT)) return;
    [moved, sentAt] = [false, Date.now()];
    passOn(what, { ...fields, held: true });
  }, EVERY);
  function stop() {
    clearInterval(timer);
    if (what === "ruler" && fields && map) passOn(what, fields); // where it was let go
  }
  return { update(newest) { [fields, moved] = [newest, true]; }, stop };
}

/** Drawn the same size on every screen, whatever its zoom. */
const pinned = (point, ...children) => svg("g", { transform: `translate(${point}) scale(${1 / camera.zoom})` }, ...children);

function showPing([point], by) {
  if (!point) return;
  const ping = pinned(point, svg("circle", { class: "map-ping", r: 34 }), svg("text", { class: "map-said", y: -40 }, by));
  layer.append(ping);
  setTimeout(() => ping.remove(), 2400);
}

export function ping(point) {
  showPing([point], "");
  passOn("ping", { points: [point] });
}

function showRuler(points, by = "", whose = pointer) {
  rulers.get(whose)?.remove();
  rulers.delete(whose);
  if (points.length < 2) return;
  const text = [by, measure(map.grid, ...points)].filter(Boolean).join(": ");
  const lines = ["under", "over"].map((side) => svg("path", { class: side, d: through(points) }));
  rulers.set(whose, layer.appendChild(svg("g", { class: "map-ruler" }, ...lines, pinned(points[1], svg("text", { class: "map-said", y: -28 }, text)))));
}

export function dropRuler() {
  later(pointer, () => showRuler([]));
}

export function holdRuler(points) {
  clearTimeout(timers.get(pointer));
  showRuler(points);
}

listen("pointing", (frame) => {
  if (frame.pointer === pointer || frame.map !== map?.id) return;
  if (frame.what === "ping") showPing(frame.points, frame.by);
  if (frame.what === "ruler") {
    showRuler(frame.points, frame.by, frame.pointer);
    later(frame.pointer, () => showRuler([], "", frame.pointer));
  }
  for (const [id, at] of Object.entries(frame.places ?? {})) {
    dragged.set(id, at);
    place(id);
    later(id, () => dragged.delete(id) && map && place(id));
  }
});
