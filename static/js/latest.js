// The last roll, on the stage and on the TV.

import { $, $$, toast } from "./dom.js";

/** The stage repeats the newest roll with what came of it, so that a phone need not change tabs. */
export function showLatest(lines) {
  const latest = $("#latest");
  if (!latest) return;
  for (const line of lines) {
    const { roll, topic, type } = line.dataset;
    if (type === "clock") latest.replaceChildren();
    const isCard = topic === "roll" && $(".roll-card", line);
    const belongs = roll && roll === latest.dataset.roll;
    if (isCard && !belongs) latest.replaceChildren();
    if (isCard) latest.dataset.roll = roll ?? "";
    if (isCard || (belongs && topic === "change")) latest.append(line.cloneNode(true));
    while ($$(".roll-card", latest).length > 2) latest.firstChild.remove();
  }
}

/** On a phone a map, a sheet or the party may be in front of it. Then somebody else's roll is told in passing. */
export function tellOutOfSight(lines) {
  const card = $$("#latest .roll-card > header").at(-1);
  const rolls = lines.filter((line) => line.dataset.topic === "roll" && $(".roll-card", line));
  if (!card || !rolls.length || $("#log").offsetParent) return;
  const { left, top, height } = card.getBoundingClientRect();
  if (card.contains(document.elementFromPoint(left + 1, top + height / 2))) return;
  toast(rolls.at(-1).dataset.line, "passing").ariaHidden = "true"; // the log's own live region has said it
}
