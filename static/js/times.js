// Times and dates in the reader's own zone.

import { $$ } from "./dom.js";

const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const calendar = new Intl.DateTimeFormat(undefined, { dateStyle: "long" });

/** @param {ParentNode} root */
export function showTimes(root) {
  for (const time of $$("time:not([title])", root)) {
    const at = new Date(time.dateTime);
    time.title = calendar.format(at);
    time.textContent = "date" in time.dataset ? time.title : clock.format(at);
  }
}

showTimes(document);
