// The log: new lines, keeping the reader's place, and jumping to a line.

import { $, $$, listen, make, on } from "./dom.js";
import { showTab } from "./drawer.js";
import { showLatest, tellOutOfSight } from "./latest.js";
import { foldBookkeeping } from "./log-folding.js";
import { applyEdit, markLines } from "./log-marks.js";
import { countUnread, markSeen } from "./log-seen.js";
import { fit, me } from "./viewer.js";

const MOST_LINES = 200;
const QUIET_TOPICS = ["sheet", "map", "edit"]; // shown only when asked for

const log = $("#log");
const scroller = $("#log-scroll");
const filter = $("#log-filter");
const moreBelow = $("#more-below");
let newest = Number(document.body.dataset.last);
let following = true; // the reader is at the bottom
let missed = false; // lines were left out while they read back
let placed = 0; // where the script last scrolled to
let frame = 0;

const inView = () => document.body.dataset.tab === "log";
const noteSeen = () => inView() && following && markSeen(newest);
/** @param {HTMLElement} line */
const isQuiet = (line) => QUIET_TOPICS.includes(line.dataset.topic ?? "");
/** @param {string | number | undefined} seq */
const lineAt = (seq) => $(`[data-seq="${seq}"]`, log);

function toBottom() {
  scroller.scrollTop = scroller.scrollHeight;
  placed = scroller.scrollTop;
  following = moreBelow.hidden = true;
  noteSeen();
}

/** @param {HTMLElement} line */
function matches(line) {
  const { dataset } = line;
  const [words, topic] = [filter.elements.q.value.trim().toLowerCase(), filter.elements.topic.value];
  const wanted = topic
    ? [dataset.topic, "all", "story" in dataset && "story"].includes(topic)
    : !isQuiet(line);
  return wanted && dataset.line?.toLowerCase().includes(words);
}

/** @type {string[]} the numbers of the lines that the tray shows in full */
let inTray = [];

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
  if (log.children.length <= MOST_LINES) return;
  const first = log.children[log.children.length - MOST_LINES / 2];
  const button = make("button", { className: "small quiet" }, "Show earlier lines");
  const asks = {
    get: `log/?before=${first.dataset.seq}`,
    include: "#log-filter",
    target: "closest li",
    swap: "outerHTML",
  };
  for (const [name, value] of Object.entries(asks)) button.setAttribute(`hx-${name}`, value);
  while (log.firstChild !== first) log.firstChild.remove();
  log.prepend(make("li", { className: "older" }, button));
  htmx.process(button);
}

/** Laying the log out is what a line costs most, so it is done once for all that came within a frame. */
function settle() {
  frame = 0;
  markLines(log);
  if (following) toBottom();
}

/** @param {HTMLElement[]} lines */
function speak(lines) {
  const spoken = $("#spoken");
  spoken.append(...lines.filter((line) => !isQuiet(line)).map((line) => make("p", {}, line.dataset.line)));
  while (spoken.children.length > 10) spoken.firstChild.remove();
}

/**
 * A demo's first hint says how to make the first roll.
 * @param {HTMLElement[]} lines
 */
function dropFirstHint(lines) {
  if (lines.some((line) => line.dataset.topic === "roll")) $("#first-hint")?.remove();
}

listen("lines", (/** @type {HTMLElement[]} */ arrived) => {
  const lines = arrived.filter((line) => Number(line.dataset.seq) > newest);
  if (!lines.length) return;
  newest = Number(lines.at(-1)?.dataset.seq);
  for (const line of $$(".fresh")) line.classList.remove("fresh");
  for (const line of lines) line.classList.add("fresh");
  lines.forEach(applyEdit);
  dropFirstHint(lines);
  showLatest(lines);
  tellOutOfSight(lines);
  speak(lines);
  const shown = lines.filter((line) => matches(line) && !lineAt(line.dataset.seq));
  missed ||= !following && log.children.length > 3 * MOST_LINES;
  if (!missed) log.append(...shown);
  if (shown.some((line) => line.dataset.roll)) fold();
  if (!inView())
    countUnread(shown.filter(({ dataset }) => dataset.topic === "chat" && dataset.mine !== me.seat).length);
  if (following) trim();
  else if (shown.length) moreBelow.hidden = false;
  noteSeen();
  frame ||= requestAnimationFrame(settle);
});

const reload = () => htmx.trigger(filter, "submit");

scroller.addEventListener("scroll", () => {
  // Lines may have come since the script scrolled, or gone from the top: neither is the reader leaving.
  if (
    !scroller.clientHeight ||
    (following && (scroller.scrollTop >= placed || (frame && scroller.scrollTop)))
  )
    return;
  const atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  following = atBottom && !$(".newer", log);
  if (following && missed) reload();
  if (following) moreBelow.hidden = true;
  noteSeen();
});
moreBelow.addEventListener("click", () => (missed ? reload() : toBottom()));
const resizing = new ResizeObserver(() => following && toBottom());
for (const box of [scroller, log]) resizing.observe(box);
listen("tab", noteSeen);
listen("up", noteSeen);
document.addEventListener("visibilitychange", noteSeen);

/** @type {{ target: HTMLElement, fromBottom: number, fresh: HTMLElement[] }} */
let before;
log.addEventListener("htmx:beforeSwap", (/** @type {CustomEvent} */ { detail }) => {
  before = {
    target: detail.target,
    fromBottom: scroller.scrollHeight - scroller.scrollTop,
    fresh: $$(".fresh", log),
  };
});
log.addEventListener("htmx:afterSwap", (/** @type {CustomEvent} */ { detail }) => {
  const last = Number($$(".line", fit(log)).at(-1)?.dataset.seq ?? 0);
  const [whole, later] = [before.target === log, before.target.matches(".newer")];
  if (whole || later) missed = Boolean($(".newer", log));
  // What arrived while the page was being fetched is newer than it.
  if (whole && !missed)
    log.append(...before.fresh.filter((line) => Number(line.dataset.seq) > last && matches(line)));
  fold();
  markLines(log);
  const sought = detail.pathInfo.requestPath.split("around=")[1];
  if (sought) pointOut(lineAt(sought));
  else if (whole) toBottom();
  else if (!later) scroller.scrollTop = scroller.scrollHeight - before.fromBottom;
});

/** @param {HTMLElement | null} line */
function pointOut(line) {
  if (!line) return toBottom();
  following = false;
  moreBelow.hidden = !missed;
  Object.assign(line, { hidden: false, tabIndex: -1 }).classList.add("found");
  line.scrollIntoView({ block: "center" });
  line.focus({ preventScroll: true });
}

on("click", "[data-line-at]", (button) => {
  if (button.id === "to-new") button.hidden = true;
  filter.reset();
  following = false;
  showTab("log");
  htmx.ajax("GET", `log/?around=${button.dataset.lineAt}`, { source: log, target: log, swap: "innerHTML" });
});

export function startLog() {
  const lines = $$(".line", log);
  dropFirstHint(lines);
  showLatest(lines, true);
  fold();
  markLines(log);
  countUnread(Number(log.dataset.unread));
  toBottom();
  // A handful of new lines are in view as it is.
  const fresh = lines.filter(
    (line) => !line.hidden && Number(line.dataset.seq) >= Number(log.dataset.firstNew),
  );
  if ($("#to-new")) $("#to-new").hidden = fresh.length < 8;
}
