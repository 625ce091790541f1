// The log: new lines, keeping the reader's place, and the last roll on the stage.

import { $, $$, listen, make } from "./dom.js";
import { showLatest, tellOutOfSight } from "./latest.js";
import { foldBookkeeping } from "./log-folding.js";
import { fit } from "./viewer.js";

const MOST_LINES = 200;
const QUIET_TOPICS = ["sheet", "map"]; // shown only when asked for

const log = $("#log");
const scroller = $("#log-scroll");
const filter = $("#log-filter");
const moreBelow = $("#more-below");
let newest = Number(document.body.dataset.last);
let following = true; // the reader is at the bottom
let missed = false; // lines were left out while they read back
let unread = 0;

function toBottom() {
  scroller.scrollTop = scroller.scrollHeight;
  following = moreBelow.hidden = true;
}

function reload() {
  missed = false;
  htmx.trigger(filter, "submit");
}

function matches({ dataset }) {
  const { q, topic } = filter.elements;
  const wanted = topic.value ? [dataset.topic, "all"].includes(topic.value) : !QUIET_TOPICS.includes(dataset.topic);
  return wanted && dataset.line.toLowerCase().includes(q.value.trim().toLowerCase());
}

let inTray = []; // the numbers of the lines that the tray shows in full

/** A search or a filter shows its lines as they are. A card that is in the tray is only named here. */
function fold() {
  const { q, topic } = filter.elements;
  if (!q.value.trim() && !topic.value) foldBookkeeping(log);
  for (const line of log.children) line.classList.toggle("in-tray", inTray.includes(line.dataset.seq));
}

listen("latest", (lines) => {
  inTray = lines;
  queueMicrotask(fold);
});

/** Drop the oldest lines, so that a long evening does not grow the page without bound. */
function trim() {
  const lines = $$(".line", log);
  if (lines.length <= MOST_LINES) return;
  const kept = lines.slice(-MOST_LINES / 2);
  const button = make("button", { className: "small quiet" }, "Show earlier lines");
  const asks = { get: `log/?before=${kept[0].dataset.seq}`, include: "#log-filter", target: "closest li", swap: "outerHTML" };
  for (const [name, value] of Object.entries(asks)) button.setAttribute(`hx-${name}`, value);
  while (log.firstChild !== kept[0]) log.firstChild.remove();
  log.prepend(make("li", { className: "older" }, button));
  htmx.process(button);
}

function speak(lines) {
  const spoken = $("#spoken");
  spoken.append(...lines.filter((line) => !QUIET_TOPICS.includes(line.dataset.topic)).map((line) => make("p", {}, line.dataset.line)));
  while (spoken.children.length > 10) spoken.firstChild.remove();
}

function showUnread(count) {
  unread = count;
  Object.assign($("#unread"), { hidden: !count, textContent: count > 99 ? "99+" : count });
}

/** A demo's first hint says how to make the first roll. */
function dropFirstHint(lines) {
  if (lines.some((line) => line.dataset.topic === "roll")) $("#first-hint")?.remove();
}

listen("lines", (arrived) => {
  const lines = arrived.filter((line) => Number(line.dataset.seq) > newest);
  if (!lines.length) return;
  newest = Number(lines.at(-1).dataset.seq);
  for (const line of $$(".fresh")) line.classList.remove("fresh");
  for (const line of lines) line.classList.add("fresh");
  dropFirstHint(lines);
  showLatest(lines);
  tellOutOfSight(lines);
  speak(lines);
  const shown = lines.filter((line) => matches(line) && !$(`[data-seq="${line.dataset.seq}"]`, log));
  missed ||= !following && log.children.length > 3 * MOST_LINES;
  if (!missed) log.append(...shown);
  if (shown.some((line) => line.dataset.roll)) fold();
  if (document.body.dataset.tab !== "log") showUnread(unread + shown.filter((line) => line.dataset.topic === "chat").length);
  if (following) {
    trim();
    toBottom();
  } else if (shown.length) moreBelow.hidden = false;
});

scroller.addEventListener("scroll", () => {
  if (!scroller.clientHeight) return;
  following = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  if (following && missed) reload();
  if (following) moreBelow.hidden = true;
});
moreBelow.addEventListener("click", () => (missed ? reload() : toBottom()));
const resizing = new ResizeObserver(() => following && toBottom());
for (const box of [scroller, log]) resizing.observe(box);
listen("tab", (tab) => tab === "log" && showUnread(0));

let before;
log.addEventListener("htmx:beforeSwap", ({ detail }) => {
  before = { whole: detail.target === log, fromBottom: scroller.scrollHeight - scroller.scrollTop, lines: $$(".fresh", log) };
});
log.addEventListener("htmx:afterSwap", () => {
  const last = Number($$(".line", fit(log)).at(-1)?.dataset.seq ?? 0);
  // What arrived while the page was being fetched is newer than it.
  if (before.whole) log.append(...before.lines.filter((line) => Number(line.dataset.seq) > last && matches(line)));
  fold();
  if (before.whole) toBottom();
  else scroller.scrollTop = scroller.scrollHeight - before.fromBottom;
});

export function startLog() {
  const lines = $$(".line", log);
  dropFirstHint(lines);
  showLatest(lines, true);
  fold();
  toBottom();
}
