// The tray holds still. Whatever others do, a card that asks or offers me something, or that I point at, keeps its place.

import { $, $$, listen, on } from "./dom.js";

const tray = $("#roll-tray");

/** @type {{card: HTMLElement, bottom: number, held: boolean}[]} from the foot of the tray up */
let before = [];

const bottomOf = (/** @type {Element} */ card) => card.getBoundingClientRect().bottom;
/** @returns {HTMLElement[]} */
const cards = () =>
  $$(".open-roll:not([hidden]), .panel-earlier-offers, .panel-latest, .panel-seat-requests, .demo", tray);

function letGo() {
  for (const card of cards()) card.style.order = card.style.marginBottom = "";
}

listen("updating", () => {
  const answering = $("[data-command][aria-busy=true]");
  const places = cards()
    .filter((card) => card.offsetHeight)
    .map((card) => ({
      card,
      bottom: bottomOf(card),
      held: !answering && card.matches(":has(> .choice-group), :hover, :has(:focus)"),
    }));
  places.sort((a, b) => b.bottom - a.bottom);
  before = places.slice(0, places.findLastIndex(({ held }) => held) + 1);
});

listen("updated", () => {
  letGo();
  const staying = before.filter(({ card }) => card.offsetHeight);
  for (const [n, { card }] of staying.entries()) card.style.order = String(n - staying.length);
  for (const { card, bottom, held } of staying) {
    if (held) card.style.marginBottom = `${bottomOf(card) - bottom}px`;
  }
});

on("click", ".waiting", () => {
  letGo();
  tray.scrollTop = 0;
  $(".open-roll.yours", tray)?.querySelector("input, button, summary")?.focus();
});

// A roll that waits for somebody else can be folded to its title.
on("click", "[data-fold-card]", (button) => {
  button.ariaExpanded = String(button.ariaExpanded !== "true");
  letGo();
});

// A folded choice may open past the edge of the tray.
on("click", ".open-roll details:not([open]) > summary", ({ parentElement }) =>
  requestAnimationFrame(() => parentElement.scrollIntoView({ block: "nearest" })),
);
