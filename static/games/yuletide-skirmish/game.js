// The stage: which match is on show, and keeping it current.

import { $, emit, listen, on, remembered, showRefusal, toast } from "../../js/dom.js";
import { html } from "../../js/elements.js";
import { sendWithDice } from "../../js/real-dice.js";
import { asViewer, me, parse } from "../../js/viewer.js";
import { MatchView } from "./match.js";

const PRACTISE = { type: "yuletide-skirmish.challenge", seat: "practice", team: "carollers", practice_team: "sleigh-riders" };

const watching = remembered("sessionStorage", `match ${location.pathname}`);
const tabs = html("nav", { class: "ys-tabs", "aria-label": "Matches" });
let matches = null;
let wanted = watching.get(null);
let view = null;
let challenge = null;

const panelUrl = (name, params) => `panel/${name}/?${new URLSearchParams(params)}`;

async function fetchPanel(name, params) {
  const response = await fetch(asViewer(panelUrl(name, params))).catch(() => null);
  if (response?.ok) return parse(await response.text());
  toast("That match could not be fetched. Try again in a moment.", "refusal");
  return null;
}

const table = {
  ...me,
  send: (name, fields) =>
    sendWithDice({ type: `yuletide-skirmish.${name}`, ...fields }).catch(showRefusal),
  open: (name, params) => emit("open", panelUrl(name, params)),
  async frames(match, move) {
    const panel = await fetchPanel("replay", { match, move });
    return panel ? JSON.parse($("[data-frames]", panel).dataset.frames) : {};
  },
};

/** Show the match that a panel carries, if it is the one wanted and is not older than the list of matches. */
function offer(panel) {
  const carrier = panel && $("[data-match]", panel);
  const match = carrier && JSON.parse(carrier.dataset.match);
  const listed = matches.find(({ id }) => id === wanted);
  if (!match || match.id !== wanted || (listed && listed.state !== match.state)) return false;
  if (view?.match.id !== match.id) {
    view = new MatchView(table);
    $("#ys-host").replaceChildren(tabs, view.root);
  }
  if (view.match?.state !== match.state) view.show(match, html("div", {}, [...carrier.cloneNode(true).children]));
  return true;
}

async function watch(id) {
  watching.set((wanted = id));
  drawTabs();
  const current = view?.match.id === id && (matches.find((match) => match.id === id) ?? view.match).state === view.match.state;
  if (!current && !offer($("#panel-matches"))) offer(await fetchPanel("match", { match: id }));
}

function drawTabs() {
  const focused = tabs.contains(document.activeElement) && document.activeElement.dataset.tabOf;
  const tab = ({ id, title, result, waits_for: seat }) =>
    html("button", { class: result ? "small" : "small ys-live", "data-tab-of": id, "aria-pressed": `${id === wanted}` }, title,
      result ? html("span", { class: "badge" }, "over") : seat === me.seat && id !== wanted && html("span", { class: "badge turn" }, "you"));
  const shown = [...matches.filter(({ result }) => !result), ...matches.filter(({ result }) => result).reverse()];
  tabs.replaceChildren(...shown.map(tab),
    html("button", { class: "small quiet ys-players-only", "data-open": "panel/new-match/" }, "+ New match"),
    html("button", { class: "small quiet ys-players-only", "data-command": JSON.stringify(PRACTISE) }, "Practise"),
    html("button", { class: "small quiet", "data-open": "panel/rules/" }, "How to play"));
  if (focused) $(`[data-tab-of="${focused}"]`, tabs)?.focus();
}

function sync() {
  const before = matches;
  matches = JSON.parse($("[data-matches]").dataset.matches);
  if (!matches.length) return;
  const live = matches.filter(({ result }) => !result);
  const mine = live.filter(({ seats }) => seats.includes(me.seat));
  const isNew = ({ id }) => before && !before.some((match) => match.id === id);
  const idle = view?.match.result && !view.replay;
  const kept = view || matches.some(({ id }) => id === wanted) ? wanted : null;
  watch((idle ? live : mine).findLast(isNew)?.id ?? kept ?? (mine.at(-1) ?? live.at(-1) ?? matches.at(-1)).id);
}

/** A new challenge lands above the board, which may be out of sight. A match in play is not scrolled away. */
function revealChallenge() {
  const card = $(".ys-challenge, .ys-challenged");
  if (card && card.id !== challenge && (!view || view.match.result)) card.scrollIntoView();
  challenge = card?.id;
}

listen("drawn", ({ id }) => (id === "panel-matches" ? sync() : id === "panel-challenges" && revealChallenge()));
on("click", "[data-tab-of]", ({ dataset }) => watch(dataset.tabOf));
on("click", ".waiting.you", () => {
  $(".ys-challenge")?.scrollIntoView();
  const owed = matches.filter((match) => match.waits_for === me.seat);
  if (owed.length && !owed.some(({ id }) => id === wanted)) watch(owed[0].id);
});
on("click", "[data-replay]", async ({ dataset }) => {
  emit("close");
  await watch(dataset.replay);
  if (view?.match.id === dataset.replay) view.stepThrough(true);
});
sync();
