// Drawing tokens. One stands where this browser holds it, else where somebody drags it, else where it is stored.

import { $ } from "../dom.js";
import { set, svg } from "../elements.js";
import { asViewer, me } from "../viewer.js";
import { map } from "./follow.js";
import { clipped, initials, label } from "./labels.js";

/**
 * @typedef {object} Token as `token_view` in rules/features/maps/visibility.py gives it
 * @property {string} name
 * @property {string | null} portrait
 * @property {string | null} portrait_file
 * @property {number} damage
 * @property {boolean} out
 */

// A token is drawn 100 units wide, whatever its size.
const LETTERS = 19; // a label's height in those units, until that would be too small to read
const LETTER_WIDTH = 0.56; // of the height, on average
const LEAST_REM = 0.75;

const layer = $(".map-tokens");
const sheet = $(".map-sheet");
/** @type {Map<string, { element: SVGElement, looks: string, labelled?: string }>} by figure */
const drawn = new Map();

export const held = new Map();
export const dragged = new Map();
export const selected = new Set();
export const aimed = new Set(); // the target of the open pool

/** @type {(id: string) => number[]} */
export const placeOf = (id) => held.get(id) ?? dragged.get(id) ?? map.tokens[id].at;
/** @param {string} id */
const radiusOf = (id) => (map.tokens[id].size * map.grid.size) / 2;
/** @param {string} id */
export const isMine = (id) =>
  !me.viewAs && (me.isGm || (me.role === "player" && [me.seat, "party"].includes(map.tokens[id].seat)));

/** @param {Token} token */
function face({ name, portrait, portrait_file: file }) {
  if (!portrait && !file) return svg("text", { class: "initials", y: 13 }, initials(name));
  return svg("image", {
    href: portrait ? asViewer(`pictures/${portrait}/`) : new URL(`../../${file}`, import.meta.url),
    x: -43,
    y: -43,
    width: 86,
    height: 86,
    preserveAspectRatio: "xMidYMid slice",
    "clip-path": "url(#map-round)",
  });
}

/** @param {number} damage */
const wounds = (damage) =>
  svg(
    "g",
    { class: "damage", transform: "translate(34 -34)" },
    svg("circle", { r: 21 }),
    svg("text", { y: 10 }, String(damage)),
  );

/** @param {Token} token */
const parts = (token) =>
  [
    svg("title", {}, token.name),
    svg("circle", { class: "halo", r: 54 }),
    svg("circle", { class: "disc", r: 45 }),
    face(token),
    token.out && svg("path", { class: "cross", d: "M-30-30 30 30M30-30-30 30" }),
    token.damage > 0 && wounds(token.damage),
    svg("g", { class: "label" }),
  ].filter(Boolean);

/**
 * How many letters and lines of this height fit under a token, before they meet a neighbour or its label.
 * @param {string} id
 * @param {number} height in the map's pixels
 */
function roomUnder(id, height) {
  const [[x, y], radius] = [map.tokens[id].at, radiusOf(id)];
  const room = { across: Number.POSITIVE_INFINITY, lines: 2 };
  for (const other of drawn.keys()) {
    if (other === id || !map.tokens[other]) continue;
    const { at } = map.tokens[other];
    const [aside, below] = [Math.abs(at[0] - x), at[1] - y];
    const level = Math.abs(below + radiusOf(other) - radius) < 2 * height;
    if (level && aside) room.across = Math.min(room.across, aside / (height * LETTER_WIDTH));
    const gap = below - radius - radiusOf(other);
    if (below > radius && gap < 2 * height && aside < radiusOf(other) + 3 * height) room.lines = 1;
  }
  return room;
}

/** Labels keep a size that can be read at any zoom, and say as much as there is room for. */
function drawLabels() {
  if (!map || !sheet.clientWidth) return;
  const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
  const least = (LEAST_REM * rem * map.width) / sheet.clientWidth;
  for (const [id, kept] of drawn) {
    if (!map.tokens[id]) continue;
    const { name, short_name: shortName, badges, hidden, fogged } = map.tokens[id];
    const unit = radiusOf(id) / 50;
    const height = Math.max(LETTERS * unit, least);
    const room = roomUnder(id, height);
    const most = Math.max(6, Math.floor(Math.min(room.across, 16)));
    const conditions = [
      hidden && "hidden",
      fogged && "in fog",
      ...(badges.length > 2 ? [badges[0], `${badges.length - 1} more`] : badges),
    ].filter(Boolean);
    const lines = [
      ...label(name, shortName, room).map((text) => ["caption", text]),
      ...conditions.map((/** @type {string} */ text) => ["caption condition", clipped(text, most)]),
    ];
    // Above a neighbour, it moves up onto its own token.
    const top = room.lines > 1 ? 44 : 52 - height / unit;
    const transform = `translate(0 ${top}) scale(${height / unit / LETTERS})`;
    const labelled = JSON.stringify([transform, lines]);
    if (labelled === kept.labelled) continue;
    kept.labelled = labelled;
    set($(".label", kept.element), { transform }).replaceChildren(
      ...lines.map(([kind, text], n) => svg("text", { class: kind, y: 16 + LETTERS * n }, text)),
    );
  }
}

let labelling = 0;

/** Once for many changes, and not for each frame of a pinch. */
function labelSoon(after = 0) {
  clearTimeout(labelling);
  labelling = setTimeout(drawLabels, after);
}

new ResizeObserver(() => labelSoon(80)).observe(sheet);

/** @param {string} id */
export function place(id) {
  const element = drawn.get(id)?.element;
  if (!element || !map.tokens[id]) return;
  set(element, {
    transform: `translate(${placeOf(id)}) scale(${radiusOf(id) / 50})`,
    "data-at": placeOf(id),
  });
}

/** @param {string} id */
function newElement(id) {
  const role = me.viewAs === "tv" ? { role: "img" } : { role: "button", tabindex: 0 };
  return layer.appendChild(svg("g", { "data-token": id, ...role }));
}

/** @param {string} id */
export function drawToken(id) {
  const token = map.tokens[id];
  labelSoon();
  if (!token) {
    drawn.get(id)?.element.remove();
    for (const kept of [drawn, selected, held, dragged]) kept.delete(id);
    return;
  }
  const element = drawn.get(id)?.element ?? newElement(id);
  const looks = JSON.stringify({ ...token, at: null });
  if (drawn.get(id)?.looks !== looks) {
    element.replaceChildren(...parts(token));
    drawn.set(id, { element, looks });
  }
  const states = {
    "map-token": true,
    foe: token.foe,
    own: token.seat === me.seat,
    current: map.turn === id || map.mob.includes(id),
    concealed: token.hidden || token.fogged,
    withheld: token.hidden,
    selected: selected.has(id),
    aimed: aimed.has(id),
    movable: isMine(id),
  };
  const said = [
    token.name,
    token.damage && `${token.damage} damage`,
    ...token.badges,
    states.current && "their turn",
    token.hidden && "hidden",
    token.fogged && "under fog",
  ];
  set(element, {
    class: Object.entries(states)
      .flatMap(([state, holds]) => (holds ? [state] : []))
      .join(" "),
    "aria-label": said.filter(Boolean).join(", "),
    "data-colour": token.colour ?? "",
  });
  place(id);
}

export function drawTokens() {
  for (const id of new Set([...drawn.keys(), ...Object.keys(map.tokens)])) drawToken(id);
}

/**
 * The token at a point, or failing that the nearest within `reach`, so that small ones can be tapped.
 * @param {number[]} point
 * @param {number} reach
 */
export function tokenAt([x, y], reach) {
  const distance = (/** @type {string} */ id) => Math.hypot(placeOf(id)[0] - x, placeOf(id)[1] - y);
  const near = Object.keys(map.tokens).filter((id) => distance(id) <= Math.max(radiusOf(id), reach));
  return near.reverse().sort((a, b) => distance(a) - distance(b) || Number(isMine(b)) - Number(isMine(a)))[0];
}
