// The search page: it keeps its last words, and points out a hit in the page that the hit opens.

import { $, $$, listen, on } from "./dom.js";
import { showTimes } from "./times.js";

let query = "";
let sought = "";

/** @param {HTMLElement} page */
export function startSearch(page) {
  const box = $("input", page);
  box.value = query;
  if (query) htmx.trigger(box.form, "submit");
  box.focus();
  box.select();
  page.addEventListener("htmx:afterSwap", () => showTimes(page));
  box.addEventListener("input", () => {
    query = box.value;
  });
}

on("click", "[data-hit]", ({ dataset }) => {
  sought = dataset.hit.toLowerCase();
});

listen("drawn", (/** @type {HTMLElement} */ page) => {
  if (!sought || !page?.closest("#drawer")) return;
  const words = sought.split(/\s+/);
  sought = "";
  const places = $$("h3, h4, p, li, td, textarea, input:not([type=hidden])", page);
  /** @param {any} place */
  const held = (place) =>
    words.filter((word) =>
      String(place.value || place.textContent)
        .toLowerCase()
        .includes(word),
    ).length;
  const most = Math.max(1, ...places.map(held));
  const found = places.find((place) => held(place) === most);
  // After the pane has scrolled its new page to the top.
  requestAnimationFrame(() => {
    found?.closest("details")?.setAttribute("open", "");
    found?.classList.add("found");
    found?.scrollIntoView({ block: "center" });
  });
});

on("keydown", "#search", (page, event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[/** @type {string} */ (event.key)];
  if (!step) return;
  event.preventDefault();
  const stops = $$("input, .hits button", page);
  stops[stops.indexOf(document.activeElement) + step]?.focus();
});
