// The dock holds the game's pool builder. Figures and cards elsewhere on the page can be tapped into it.

import { $, $$, emit, listen, on, remembered, toast } from "./dom.js";
import { show } from "./panels.js";

export const dock = $(".dock");
export const dockQuery = () => new URLSearchParams(dock.firstElementChild?.dataset.url?.split("?")[1]);

let rolling = null; // the pool that is on its way, until another is asked for

const lastTarget = remembered("sessionStorage", `aim ${location.pathname}`);

export function showDock(query) {
  const params = new URLSearchParams(query);
  if (lastTarget.get()) params.set("aim", lastTarget.get());
  rolling = null;
  tuck(false);
  return show(dock, `panel/dock/?${params}`);
}

// An open pool makes way for a sheet or the log, and keeps what was picked until it is wanted again.
const tuck = (away) => dock.parentElement.classList.toggle("tucked", away);
listen("tab", (tab) => {
  tuck(false);
  tuck(tab !== "table" && dock.offsetHeight > innerHeight / 3);
});
dock.addEventListener("change", () => tuck(false));

on("click", "[data-dock]", (button) => showDock(button.dataset.dock));
on("change", "[data-dock-figure]", (select) => {
  const query = dockQuery();
  query.set("figure", select.value);
  showDock(query);
});

/** Bring what came of one's own roll into sight, since a map may lie between the question and the result. */
function showOutcome() {
  const latest = $("#latest");
  const offer = $$(".open-roll:has(.choice-group)").find(({ id }) => id === `roll-${latest?.dataset.roll}`);
  const open = $(".open-roll.yours") ?? $(".open-roll:not(.offer)");
  // The later ones win where they do not all fit.
  const wanted = open ? [open, $(".open-roll.yours .choice-group")] : [latest, offer, $$("#latest .roll-card > header").at(-1)];
  for (const element of wanted) element?.scrollIntoView({ block: "nearest" });
}

// A new question comes into sight too, unless that would move what a hand is at work on.
let asked;
listen("drawn", (panel) => {
  if (panel.id !== "panel-rolls") return;
  const question = $(".open-roll.yours .choice-group", panel);
  const [before, now] = [asked, question && question.closest(".open-roll").id + question.textContent];
  asked = now;
  if (now && now !== before && !$(".stage :is(input[type=text], textarea):focus, .map-view:is(:hover, :focus-within)")) showOutcome();
});

// A folded choice may open below the edge of the stage.
on("click", ".open-roll details:not([open]) > summary", ({ parentElement }) =>
  requestAnimationFrame(() => parentElement.scrollIntoView({ block: "nearest" })));

// On a phone the open pool would cover the roll that it has just made.
listen("sending", (element) => {
  if (!("folds" in element.dataset)) return;
  rolling = element;
  if ($("[data-aims][aria-pressed=true]", dock)) lastTarget.set($("[name=target]:checked", dock)?.value);
});
listen("sent", async ({ element, command }) => {
  if (element === rolling) {
    const query = dockQuery();
    query.delete("move");
    emit("close");
    $(".play").scrollTop = $("#stage").scrollTop = 0;
    await showDock(query);
  } else if (command.type !== "roll.answer") return;
  showOutcome();
});

export function tick(input, checked) {
  input.checked = checked;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Tick the input with this name and value, in the dock or on an open roll. False if there is none. */
export function pick(name, value) {
  const input = $$("input", dock).concat($$(".open-roll input")).find((i) => i.value === value && (!name || i.name === name));
  if (input) tick(input, input.type === "radio" || !input.checked);
  return Boolean(input);
}

/** Pick a figure as the target, opening the game's usual attack if no open pool takes one. */
export async function aimAt(figure) {
  const aims = $("[data-aims]", dock);
  if (!$("[name=target]", dock) && aims?.dataset.dock) await showDock(aims.dataset.dock);
  pick("target", figure);
  emit("aim", figure);
}

on("click", "[data-target]", (button) => aimAt(button.dataset.target));
on("click", "[data-pick]", ({ dataset }) => pick(dataset.pickName, dataset.pick) || toast("That fits no pool that you have open."));

if (location.hash.startsWith("#dock=")) {
  const query = new URLSearchParams(location.hash.slice("#dock=".length));
  const picks = query.getAll("pick");
  query.delete("pick");
  showDock(query).then(() => picks.forEach((value) => pick("", value)));
  history.replaceState(null, "", location.pathname);
}
