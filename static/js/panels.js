// Keeping panels current. Pushed ones are morphed in, and fetched ones are told what changed.

import { $, $$, emit, listen } from "./dom.js";
import { morphPanels } from "./morph.js";
import { parse } from "./viewer.js";

/**
 * Whether the panel in this container watches one of these names.
 * @param {Element} container
 * @param {string[]} changed
 */
export function isStale(container, changed) {
  const watched = container.firstElementChild?.getAttribute("data-watch")?.split(" ");
  return Boolean(watched) && changed.some((name) => name === "*" || watched?.includes(name));
}

listen("html", (/** @type {{parts: string[], changed?: string[]}} */ { parts, changed = [] }) => {
  const elements = /** @type {HTMLElement[]} */ (parts.map(parse));
  const lines = elements.filter((element) => element.matches(".line"));
  const onlyTalk = elements.every((element) => element.matches(".line.chat")); // which moves nothing
  if (!onlyTalk) emit("updating");
  morphPanels(elements);
  if (lines.length) emit("lines", lines);
  if (!onlyTalk) emit("updated");
  const names = lines.some((line) => line.dataset.topic === "table") ? [...changed, "lines"] : changed;
  if (names.length) emit("changed", names);
});

/** @type {string[]} the seats that are connected */
let present = [];

function showPresence(seats = present) {
  present = seats;
  for (const seat of $$("[data-presence]")) {
    const online = present.includes(seat.dataset.presence);
    seat.classList.toggle("online", online);
    $(".state", seat).textContent = online ? ", connected" : ", not connected";
  }
}

listen("presence", (frame) => showPresence(frame.seats));
listen("down", () => showPresence([]));
listen("drawn", (panel) => $("[data-presence]", panel) && showPresence());
