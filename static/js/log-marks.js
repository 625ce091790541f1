// What is drawn over the log's lines for this reader: days, "new since you left", calls and edits.

import { $, $$ } from "./dom.js";
import { showTimes } from "./times.js";
import { me } from "./viewer.js";

/** @param {HTMLElement} line */
export const callsMe = (line) => Boolean(me.seat && line.dataset.calls?.split(" ").includes(me.seat));

/** @param {HTMLElement} log */
export function markLines(log) {
  showTimes(log);
  const firstNew = Number(log.dataset.firstNew);
  const older = $(".older:not(.newer)", log);
  // The first day is named on that button, so that earlier lines can come without moving these.
  let day = (older && $("time", log)?.title) || "";
  if (older) older.dataset.day = day;
  // With earlier lines left out, the first one here need not be the first that is new.
  let before = older ? Infinity : 0;
  for (const line of $$(".line:not([hidden])", log)) {
    const [seq, today] = [Number(line.dataset.seq), $("time", line).title];
    const isFirstNew = firstNew && seq >= firstNew && (before < firstNew || seq === firstNew);
    const words = [today !== day && today, isFirstNew && "New since you left"].filter(Boolean).join(" · ");
    if (words !== (line.dataset.divider ?? "")) line.dataset.divider = words;
    line.classList.toggle("first-new", Boolean(isFirstNew));
    line.classList.toggle("calls-me", callsMe(line));
    [day, before] = [today, seq];
  }
}

/**
 * If this line tells of an edit, put the present words wherever the old ones are.
 * @param {HTMLElement} news
 */
export function applyEdit(news) {
  const edit = $("template[data-changes]", news);
  if (!edit) return;
  for (const line of $$(`.line[data-seq="${edit.dataset.changes}"]`)) {
    $(".body", line).replaceChildren(edit.content.cloneNode(true));
    line.dataset.line = edit.dataset.line;
    if ("deleted" in edit.dataset) $(".line-controls", line)?.remove();
  }
  const told = `.line template[data-changes], #spoken > *, .toast.passing, .hits [data-line-at="${edit.dataset.changes}"]`;
  for (const copy of [...$$(told), edit]) copy.remove();
}
