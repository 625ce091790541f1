// Lines that are taken back, or stand again, while the page is open. The server marks those that it draws.

import { $, $$, listen } from "./dom.js";

/**
 * @param {string | undefined} span "FIRST LAST"
 * @returns {(line: HTMLElement) => boolean}
 */
function within(span) {
  const [first = 0, last = 0] = span?.split(" ").map(Number) ?? [];
  return ({ dataset }) => first <= Number(dataset.seq) && Number(dataset.seq) <= last;
}

listen("lines", (/** @type {HTMLElement[]} */ arrived) => {
  for (const { dataset } of arrived.filter((line) => line.matches("[data-undoes], [data-voids]"))) {
    const [undone, redone] = [within(dataset.undoes), within(dataset.redoes)];
    for (const line of [...$$(".line"), ...arrived]) {
      if (undone(line) || (dataset.voids && line.dataset.roll === dataset.voids))
        line.classList.add("taken-back");
      if (redone(line)) line.classList.remove("taken-back");
    }
  }
});

// It is fetched afresh each time, and must never show the last answer meanwhile.
$("#undo-menu")?.addEventListener("beforetoggle", (/** @type {ToggleEvent} */ event) => {
  if (event.newState === "open") $("#undo-menu").replaceChildren();
});
