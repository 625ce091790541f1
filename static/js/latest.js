// The last roll, in the tray and on the TV. After a while it fades to a line, and a tap unfolds it again.

import { $, $$, emit, on, toast } from "./dom.js";

const FADES_AFTER = 15_000;

/** @type {number | undefined} */
let fading;

/** @param {HTMLElement} line */
export const isRollCard = (line) => line.dataset.topic === "roll" && Boolean($(".roll-card", line));

/** @param {boolean} faded */
function fade(faded) {
  const latest = $("#latest");
  clearTimeout(fading);
  latest.parentElement.classList.toggle("faded", faded);
  $("[data-fade]")?.setAttribute("aria-expanded", String(!faded));
  emit("latest", faded ? [] : $$(".line", latest).map((line) => line.dataset.seq));
}

function fadeLater() {
  fading = setTimeout(
    () => ($(".panel-latest:is(:hover, :focus-within)") ? fadeLater() : fade(true)),
    FADES_AFTER,
  );
}

/**
 * Show the newest roll among these lines, with what came of it.
 * @param {HTMLElement[]} lines
 * @param {boolean} old they were there when the page loaded
 */
export function showLatest(lines, old = false) {
  const latest = $("#latest");
  if (!latest) return;
  for (const line of lines) {
    const { roll, topic, type } = line.dataset;
    const belongs = roll && roll === latest.dataset.roll;
    if (type === "clock" || (isRollCard(line) && !belongs)) latest.replaceChildren();
    if (isRollCard(line)) latest.dataset.roll = roll ?? "";
    if (isRollCard(line) || (belongs && topic === "change")) latest.append(line.cloneNode(true));
    while ($$(".roll-card", latest).length > 2) latest.firstChild.remove();
  }
  if (!lines.some(isRollCard)) return;
  fade(old);
  if (!old) fadeLater();
}

// Whoever turns to the map or the dock has seen it.
on("click", "#stage :is(.map-view, [data-dock], [data-act-on])", () => fade(true));
on("click", "[data-fade]", (button) => fade(button.ariaExpanded === "true"));

/**
 * What the viewer cannot see is told in passing: a roll behind a phone's sheet, or chat beside a folded log.
 * @param {HTMLElement[]} lines
 */
export function tellOutOfSight(lines) {
  const { tab } = document.body.dataset;
  const narrow = matchMedia("(max-width: 899px)").matches;
  const told = narrow
    ? tab === "sheet" && lines.findLast(isRollCard)
    : tab !== "log" && lines.findLast((line) => line.dataset.topic === "chat");
  if (told) toast(told.dataset.line, "passing").ariaHidden = "true"; // the log's own live region has said it
}
