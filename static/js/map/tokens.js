// Drawing tokens. One stands where this browser holds it, else where somebody drags it, else where it is stored.

import { $ } from "../dom.js";
import { set, svg } from "../elements.js";
import { asViewer, me } from "../viewer.js";
import { map } from "./follow.js";

const layer = $(".map-tokens");
const drawn = new Map(); // by figure: its element, and what that was drawn from

export const held = new Map();
export const dragged = new Map();
export const selected = new Set();
export const aimed = new Set(); // the target of the open pool

export const placeOf = (id) => held.get(id) ?? dragged.get(id) ?? map.tokens[id].at;
const radiusOf = (id) => (map.tokens[id].size * map.grid.size) / 2;
export const isMine = (id) => !me.viewAs && (me.isGm || (me.role === "player" && [me.seat, "party"].includes(map.tokens[id].seat)));

function initials(name) {
  const words = name.split(/\s+/).filter(Boolean);
  const number = words.length > 1 && words.at(-1).match(/^\d{1,2}$/)?.[0];
  return ([...words[0]][0] + (number || (words.length > 1 ? [...words.at(-1)][0] : ""))).toUpperCase();
}

const clipped = (text, most) => ([...text].length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** A long name would run into its neighbours': keep its first word, and its number. */
const shortened = (name) => (name.length > 11 ? [clipped(name.split(" ")[0], 9), ...(name.match(/ \d+$/) ?? [])].join("") : name);

function parts({ name, portrait, damage, badges, out }) {
  const picture = { x: -43, y: -43, width: 86, height: 86, preserveAspectRatio: "xMidYMid slice", "clip-path": "url(#map-round)" };
  const conditions = badges.length > 2 ? [badges[0], `${badges.length - 1} more`] : badges;
  return [
    svg("circle", { class: "halo", r: 54 }),
    svg("circle", { class: "disc", r: 45 }),
    portrait ? svg("image", { href: asViewer(`pictures/${portrait}/`), ...picture }) : svg("text", { class: "initials", y: 13 }, initials(name)),
    out && svg("path", { class: "cross", d: "M-30-30 30 30M30-30-30 30" }),
    damage > 0 && svg("g", { class: "damage", transform: "translate(34 -34)" }, svg("circle", { r: 21 }), svg("text", { y: 10 }, String(damage))),
    svg("text", { class: "caption", y: 70 }, shortened(name)),
    ...conditions.map((text, i) => svg("text", { class: "caption condition", y: 93 + 22 * i }, clipped(text, 16))),
  ].filter(Boolean);
}

export function place(id) {
  const element = drawn.get(id)?.element;
  if (!element || !map.tokens[id]) return;
  set(element, { transform: `translate(${placeOf(id)}) scale(${radiusOf(id) / 50})`, "data-at": placeOf(id) });
}

export function drawToken(id) {
  const token = map.tokens[id];
  if (!token) {
    drawn.get(id)?.element.remove();
    for (const kept of [drawn, selected, held, dragged]) kept.delete(id);
    return;
  }
  const still = me.viewAs === "tv";
  const element = drawn.get(id)?.element ?? layer.appendChild(svg("g", { "data-token": id, ...(still ? { role: "img" } : { role: "button", tabindex: 0 }) }));
  const looks = JSON.stringify({ ...token, at: null });
  const states = { foe: token.foe, own: token.seat === me.seat, current: map.turn === id, concealed: token.hidden || token.fogged, selected: selected.has(id), aimed: aimed.has(id), movable: isMine(id) };
  const said = [token.name, token.damage && `${token.damage} damage`, ...token.badges, states.current && "their turn", token.hidden && "hidden", token.fogged && "under fog"];
  const label = said.filter(Boolean).join(", ");
  if (drawn.get(id)?.looks !== looks) element.replaceChildren(svg("title", {}, token.name), ...parts(token));
  drawn.set(id, { element, looks });
  set(element, { class: ["map-token", ...Object.keys(states).filter((state) => states[state])].join(" "), "aria-label": label });
  place(id);
}

export function drawTokens() {
  for (const id of new Set([...drawn.keys(), ...Object.keys(map.tokens)])) drawToken(id);
}

/** The token at a point, or failing that the nearest within `reach`, so that small ones can be tapped. */
export function tokenAt([x, y], reach) {
  const distance = (id) => Math.hypot(placeOf(id)[0] - x, placeOf(id)[1] - y);
  const near = Object.keys(map.tokens).filter((id) => distance(id) <= Math.max(radiusOf(id), reach));
  return near.reverse().sort((a, b) => distance(a) - distance(b) || isMine(b) - isMine(a))[0];
}
