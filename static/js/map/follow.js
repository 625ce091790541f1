// Which map is being looked at, and its state: fetched once, then kept up by patches.
// The code that draws a map is loaded only when there is one.

import { $, emit, listen } from "../dom.js";
import { asViewer, me, parse } from "../viewer.js";

/** @type {any} as `view` in rules/features/maps/visibility.py gives it, or null */
export let map = null;
let preparing = null; // the id of a map that a GM looks at in private
let last = 0; // the event that `map` is current to
let fetching = null;
let again = false;
let failed = false;
let early = []; // patches that came during a fetch

/** The TV only watches, so it needs no tools. */
const loadDrawing = () => import(me.viewAs === "tv" ? "./board.js" : "./gestures.js");

async function fetchMap() {
  do {
    again = false;
    const response = await fetch(asViewer(preparing ? `map/?map=${preparing}` : "map/")).catch(() => null);
    if (preparing && response?.status === 404) [preparing, again] = [null, true];
    const state = response?.ok && (await response.json().catch(() => null));
    const drawn = (state?.map ?? map) && (await loadDrawing().catch(() => null));
    failed = !state || Boolean(state.map && !drawn);
    if (failed || again) continue;
    ({ map, last } = state);
    if (map?.shown) preparing = null;
    emit("map", {});
    early.splice(0).forEach(apply);
  } while (again);
  fetching = null;
  if (failed) setTimeout(() => failed && document.body.dataset.connected === "true" && refetch(), 3000);
}

function refetch() {
  again = true;
  fetching ??= fetchMap();
}

/** Resolves once `map` holds all that the server has announced. */
export const settled = () => fetching;

/** Look at a map in private, or with null at whichever is shown. */
export function lookAt(id) {
  preparing = id;
  refetch();
}

function apply(patch) {
  if (patch.seq <= last || preparing) return;
  if (patch.stale || patch.map !== map?.id) return refetch();
  for (const part of ["tokens", "marks"]) {
    for (const [id, item] of Object.entries(patch[part] ?? {})) {
      if (item) map[part][id] = item;
      else delete map[part][id];
    }
  }
  if ("turn" in patch) Object.assign(map, { turn: patch.turn, mob: patch.mob });
  emit("map", { patch });
}

listen("html", ({ parts, changed = [] }) => {
  for (const part of parts.filter((html) => html.startsWith("<map-patch>"))) {
    const patch = JSON.parse(parse(part).textContent);
    if (fetching) early.push(patch);
    else apply(patch);
  }
  if (preparing && changed.some((name) => ["map", "shown-map", "token", "mark", "figure", "turns"].includes(name))) refetch();
});

// The panel is drawn when the page loads, and whenever the socket has missed something.
listen("drawn", (root) => {
  const marker = $("[data-shown-map]", root);
  if (marker && (marker.dataset.shownMap || map || fetching)) refetch();
});
listen("up", () => failed && refetch());
listen("map", () => emit("tokens", Object.keys(map?.tokens ?? {})));
