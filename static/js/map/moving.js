// Selecting tokens, and moving them.

import { aimAt, pick } from "../dock.js";
import { $, $$, listen, on } from "../dom.js";
import { tell } from "../socket.js";
import { me } from "../viewer.js";
import { bringIntoView } from "./camera.js";
import { map, settled } from "./follow.js";
import { snap } from "./grid.js";
import { stream } from "./pointing.js";
import { aimed, drawToken, held, isMine, place, placeOf, selected } from "./tokens.js";

const bar = $(".map-selection");

function showSelection() {
  const tokens = map ? [...selected].map((id) => map.tokens[id]).filter(Boolean) : [];
  bar.hidden = !tokens.length;
  if (bar.hidden) return;
  const [[id], one] = [selected, tokens.length === 1];
  $("b", bar).textContent = one ? tokens[0].name : `${tokens.length} tokens`;
  $("[data-size]", bar).value = tokens[0].size;
  $("[data-portrait]", bar).dataset.portrait = [...selected].join(" ");
  Object.assign($("[data-target]", bar), { hidden: !one }).dataset.target = id;
  Object.assign($("[data-open]", bar), { hidden: !one }).dataset.open = `panel/sheet/?figure=${id}`;
  for (const button of $$("[data-hide]", bar)) button.hidden = tokens.every((token) => String(token.hidden) === button.dataset.hide);
}

export function select(ids) {
  const before = [...selected];
  selected.clear();
  for (const id of ids.filter(isMine)) selected.add(id);
  [...before, ...selected].forEach(drawToken);
  showSelection();
}

/** Somebody else's token is aimed at. One's own is selected, and is a target only for a pool that is open. */
export function tap(id, adding) {
  if (!isMine(id)) return me.role === "player" && !me.viewAs && aimAt(id);
  if (adding) return select(selected.has(id) ? [...selected].filter((other) => other !== id) : [...selected, id]);
  select([id]);
  pick("target", id);
}

function hold(places) {
  for (const [id, at] of Object.entries(places)) {
    held.set(id, at);
    place(id);
  }
}

function letGo(places) {
  for (const [id, at] of Object.entries(places)) if (held.get(id) === at && held.delete(id) && map) place(id);
}

/** They stay where they were dropped until the server has answered, and then go where it says. */
async function drop(places) {
  hold(places);
  await tell({ type: "token.move", map: map.id, places });
  await settled();
  letGo(places);
}

function shifted(starts, [dx, dy], snapping) {
  const moved = starts.filter(([id]) => map.tokens[id]).map(([id, [x, y]]) => {
    const at = [Math.min(map.width, Math.max(0, x + dx)), Math.min(map.height, Math.max(0, y + dy))];
    return [id, snapping ? snap(map.grid, at, map.tokens[id].size) : at.map(Math.round)];
  });
  return Object.fromEntries(moved);
}

const groupOf = (id) => (selected.has(id) ? [...selected] : [id]).map((each) => [each, placeOf(each)]);

/** A gesture that drags this token, and with it the rest of the selection. Alt drops it off the grid. */
export function drag(id, from) {
  const [starts, others] = [groupOf(id), stream("drag")];
  const by = (to) => [to[0] - from[0], to[1] - from[1]];
  let places = {};
  return {
    move(to) {
      hold((places = shifted(starts, by(to), false)));
      others.update({ places });
    },
    end(to, event) {
      others.stop();
      const dropped = shifted(starts, by(to), !event.altKey);
      if (Object.keys(dropped).length) drop(dropped);
    },
    cancel() {
      others.stop();
      letGo(places);
    },
  };
}

export function step(id, [across, down]) {
  // Between two hexes, lean one way going out and the other coming back, so that opposite keys cancel.
  const lean = map.grid.form.startsWith("hex") ? 0.1 : 0;
  drop(shifted(groupOf(id), [across + down * lean, down + across * lean].map((n) => n * map.grid.size), true));
  bringIntoView(placeOf(id));
}

export const onSelected = (type, fields) => selected.size && tell({ type, map: map.id, figures: [...selected], ...fields });

on("click", "[data-hide]", ({ dataset }) => onSelected("token.hide", { hidden: dataset.hide === "true" }));
on("click", "[data-take-off]", () => onSelected("token.remove"));
on("change", ".map-selection [data-size]", ({ value }) => onSelected("token.resize", { size: Number(value) }));
listen("map", showSelection);

function showTarget() {
  const before = [...aimed];
  aimed.clear();
  for (const input of $$(".dock :is([name=target]:checked, option[data-aim]:checked)")) aimed.add(input.value);
  if (map) [...before, ...aimed].forEach(drawToken);
}

on("change", ".dock", showTarget);
listen("drawn", (panel) => panel.closest(".dock") && showTarget());
