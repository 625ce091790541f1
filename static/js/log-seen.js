// How far this seat has read: the count on the Log tab, and what the server is told, for its other devices.

import { $ } from "./dom.js";
import { signal } from "./socket.js";

const PAUSE = 10_000; // ms between two reports

let [unread, seen, told, timer] = [0, 0, 0, 0];

/** @param {number} more */
export function countUnread(more) {
  unread += more;
  Object.assign($("#unread"), { hidden: !unread, textContent: unread > 99 ? "99+" : unread });
}

function report() {
  clearTimeout(timer);
  timer = 0;
  if (seen <= told || document.body.dataset.connected !== "true") return;
  signal({ type: "seen", seq: seen });
  told = seen;
}

/** @param {number} seq the reader has the log in view up to this event */
export function markSeen(seq) {
  if (unread) countUnread(-unread);
  if (document.hidden) return;
  seen = seq;
  if (seen > told) timer ||= setTimeout(report, told ? PAUSE : 1000);
}

document.addEventListener("visibilitychange", report);
addEventListener("pagehide", report);
