// Points that are spent in play travel from giver to taker, above the page, so that nothing else moves.

import { $, $$, listen, make } from "./dom.js";
import { trips } from "./point-trips.js";
import { clink } from "./sounds.js";

const FLIGHT = 900;
const GAP = 130;
const SHOWN = 1800;
const MOST_TRIPS = 24;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{ x: number, y: number }} Spot */

/**
 * @param {number} value
 * @param {number} most
 */
const onScreen = (value, most) => Math.min(Math.max(value, 24), most - 24);

/**
 * The middle of the first of these that is laid out. One that is scrolled away counts as the nearest edge.
 * @param {(Element | null)[]} elements
 * @returns {Spot}
 */
function spotOf(...elements) {
  const boxes = [...elements, document.body].flatMap((element) => element?.getBoundingClientRect() ?? []);
  const { x, y, width, height } = boxes.find((box) => box.width > 1) ?? boxes[0];
  return { x: onScreen(x + width / 2, innerWidth), y: onScreen(y + height / 2, innerHeight) };
}

/**
 * What a line says has moved, if that is a counter of points to spend.
 * @param {HTMLElement} line
 */
function moveIn({ dataset }) {
  if (!dataset.moves) return [];
  const [key, change, holder = ""] = dataset.moves.split(" ");
  const owner = holder ? document.getElementById(`figure-${holder}`) : $(".bank");
  const purse = owner && $$(".purse", owner).find((counter) => counter.dataset.counter === key);
  if (!purse) return [];
  return [{ holder, change: Number(change), purse, spot: spotOf($(".token", owner), purse) }];
}

/**
 * @param {string} className
 * @param {Spot} spot
 * @param {Node | string} content
 */
function float(className, { x, y }, content) {
  const element = make("span", { className, ariaHidden: "true" }, content);
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return document.body.appendChild(element);
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {Node | string} sign
 * @param {number} delay
 */
function fly(from, to, sign, delay) {
  const point = float("flying-point", to, sign);
  const [x, y] = [from.x - to.x, from.y - to.y];
  // It swings out over the stage, so that a hop between neighbours on the rail is seen too.
  const stage = spotOf($("#stage"));
  const swing = [(stage.x - to.x) * 0.3 + x * 0.4, (stage.y - to.y) * 0.3 + y * 0.4 - 30];
  const frames = Array.from({ length: 13 }, (_, step) => {
    const t = step / 12;
    const along = (/** @type {number} */ start, /** @type {number} */ via) =>
      (1 - t) ** 2 * start + 2 * t * (1 - t) * via;
    const translate = `${along(x, swing[0])}px ${along(y, swing[1])}px`;
    return { translate, scale: 0.7 + 0.7 * Math.sin(Math.PI * t), rotate: `${t}turn`, opacity: 1 };
  });
  point.animate(frames, { duration: FLIGHT, delay, easing: "ease-in-out" }).onfinish = () => point.remove();
}

listen("lines", (/** @type {HTMLElement[]} */ lines) => {
  const moves = document.hidden ? [] : lines.flatMap(moveIn);
  if (!moves.length) return;
  const landing = calm.matches ? 0 : FLIGHT;
  const spots = new Map(moves.map(({ holder, spot }) => [holder, spot]));
  /** @param {string | null} holder */
  const place = (holder) => (holder !== null && spots.get(holder)) || spotOf($("#stage"));
  const icon = moves.map(({ purse }) => $(".icon", purse)).find(Boolean);
  if (!calm.matches) {
    for (const [n, { from, to }] of trips(moves).slice(0, MOST_TRIPS).entries())
      fly(place(from), place(to), icon?.cloneNode(true) ?? "★", n * GAP);
  }
  // With reduced motion, these signs are all that shows.
  for (const [holder, spot] of spots) {
    const net = moves.reduce((sum, move) => sum + (move.holder === holder ? move.change : 0), 0);
    if (!net) continue;
    const show = () => {
      const sign = float(
        net > 0 ? "point-change" : "point-change spent",
        spot,
        net > 0 ? `+${net}` : `−${-net}`,
      );
      setTimeout(() => sign.remove(), SHOWN);
    };
    setTimeout(show, net > 0 ? landing : 0);
  }
  clink(landing / 1000);
});
