// The log folds a roll's bookkeeping (who paid, who earned, who was hurt) behind a button on the roll's card.

import { $, $$, make, on } from "./dom.js";
import { isRollCard } from "./latest.js";

/**
 * Each line belongs to the card of its roll that stands before it or, failing that, the first after it.
 * @param {HTMLElement} log
 * @returns {Map<HTMLElement, HTMLElement[]>} each card's lines
 */
function bookkeepingIn(log) {
  const lines = new Map();
  /** @type {Map<string, HTMLElement[]>} by roll: where its next line goes */
  const piles = new Map();
  const carded = new Set();
  for (const line of $$(".line[data-roll]:is(.roll, .change):not([data-voids])", log)) {
    const { roll } = line.dataset;
    const isCard = isRollCard(line);
    const pile = (isCard && carded.has(roll) ? null : piles.get(roll)) ?? [];
    piles.set(roll, pile);
    if (isCard) {
      carded.add(roll);
      lines.set(line, pile);
    } else pile.push(line);
  }
  return lines;
}

/** @param {HTMLElement} log */
export function foldBookkeeping(log) {
  for (const [card, lines] of bookkeepingIn(log)) {
    if (!lines.length) continue;
    const toggle =
      $(".bookkeeping", card) ??
      card.appendChild(make("button", { className: "link bookkeeping", ariaExpanded: "false" }));
    const open = toggle.ariaExpanded === "true";
    toggle.textContent = open ? "Less" : `${lines.length} more`;
    for (const line of lines) line.hidden = !open;
  }
}

on("click", ".bookkeeping", (toggle) => {
  toggle.ariaExpanded = String(toggle.ariaExpanded !== "true");
  foldBookkeeping(toggle.closest(".lines"));
});
