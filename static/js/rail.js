// While the rail is pointed at, its cards keep their heights, so that a new condition moves no portrait.

import { $, $$, listen } from "./dom.js";

const rail = $("#rail");
/** @type {Map<HTMLElement, number>} */
let heights = new Map();

function letGo() {
  for (const card of heights.keys()) card.style.height = card.style.overflow = "";
  heights = new Map();
}

listen("updating", () => {
  if (!rail.matches(":hover") || !matchMedia("(hover: hover)").matches) return;
  heights = new Map($$(".figure", rail).map((card) => [card, card.getBoundingClientRect().height]));
});
listen("updated", () => {
  for (const [card, height] of heights)
    Object.assign(card.style, { height: `${height}px`, overflow: "clip" });
});
rail.addEventListener("pointerleave", letGo);
rail.addEventListener("click", letGo);
