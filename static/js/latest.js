// The last roll, on the stage and on the TV.

import { $, $$ } from "./dom.js";

/** The stage repeats the newest roll with what came of it, so that a phone need not change tabs. */
export function showLatest(lines) {
  const latest = $("#latest");
  if (!latest) return;
  for (const line of lines) {
    const { roll, topic } = line.dataset;
    const isCard = topic === "roll" && $(".roll-card", line);
    const belongs = roll && roll === latest.dataset.roll;
    if (isCard && !belongs) latest.replaceChildren();
    if (isCard) latest.dataset.roll = roll ?? "";
    if (isCard || (belongs && topic === "change")) latest.append(line.cloneNode(true));
    while ($$(".roll-card", latest).length > 2) latest.firstChild.remove();
  }
}
