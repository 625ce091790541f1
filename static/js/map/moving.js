// Selecting tokens, and moving them.

import { aimAt } from "../dock.js";
import { $, $$, listen, on } from "../dom.js";
import { actOn, closeFigureMenu } from "../figure-menu.js";
import { tell } from "../socket.js";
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
  const one = tokens.length === 1;
  $("b", bar).textContent = one ? tokens[0].name : `${tokens.length} tokens`;
  $("[data-size]", bar).value = tokens[0].size;
  $("[data-portrait]", bar).dataset.portrait = [...selected].join(" ");
  for (const button of $$("[data-hide]", bar)) button.hidden = tokens.every((token) => String(token.hidden) === button.dataset.hide);
}

export function select(ids) {
  const before = [...selected];
  selected.clear();
  for (const id of ids.filter(isMine)) selected.add(id);
  [...before, ...selected].forEach(drawToken);
  showSelection();
}

/** A tap offers what can be done with the figure, and selects a token of one's own. */
export function tap(id, adding) {
  if (adding && isMine(id)) return select(selected.has(id) ? [...selected].filter((other) => other !== id) : [...selected, id]);
  select([id]);
  actOn(id, $(`[data-token="${id}"]`));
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

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The token of the other side that this one is dropped on. */
function victimAt(id, point) {
  const under = ([, { at, size, foe }]) => foe !== map.tokens[id].foe && apart(at, point) <= (size * map.grid.size) / 2;
  return Object.entries(map.tokens).find(under)?.[0];
}

/** An attacker stops in the free cell beside its victim that is nearest to where it came from. */
function placeBeside(id, victim, from) {
  const { at, size } = map.tokens[victim];
  const reach = ((size + map.tokens[id].size) * map.grid.size) / 2;
  const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => shifted([[id, at]], [dx * reach, dy * reach], true)[id]));
  const others = Object.entries(map.tokens).filter(([other]) => other !== id);
  const free = around.filter((cell) => others.every(([, token]) => apart(token.at, cell) > map.grid.size / 2));
  return free.sort((a, b) => apart(a, from) - apart(b, from))[0] ?? from;
}

/** A gesture that drags this token, and with it the rest of the selection. Alt drops it off the grid. */
export function drag(id, from) {
  const [starts, others] = [groupOf(id), stream("drag")];
  const by = (to) => [to[0] - from[0], to[1] - from[1]];
  let places = {};
  return {
    move(to) {
      closeFigureMenu();
      hold((places = shifted(starts, by(to), false)));
      others.update({ places });
    },
    end(to, event) {
      others.stop();
      const victim = starts.length === 1 && map.tokens[id] && victimAt(id, to);
      if (victim) aimAt(victim, id);
      const dropped = victim ? { [id]: placeBeside(id, victim, starts[0][1]) } : shifted(starts, by(to), !event.altKey);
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

listen("aimed", (figures) => {
  const before = [...aimed];
  aimed.clear();
  for (const figure of figures) aimed.add(figure);
  if (map) [...before, ...aimed].forEach(drawToken);
});
