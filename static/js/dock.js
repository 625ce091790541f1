// The dock holds the game's pool builder. Figures and cards elsewhere on the page can be tapped into it.

import { $, $$, emit, listen, on, toast } from "./dom.js";
import { show } from "./panels.js";
import { send } from "./socket.js";

const dock = $(".dock");
export const dockQuery = () => new URLSearchParams(dock.firstElementChild?.dataset.url?.split("?")[1]);

let rolling = null; // the pool that is on its way, until another is asked for

export function showDock(query) {
  rolling = null;
  tuck(false);
  return show(dock, `panel/dock/?${query}`);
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
  ($(".open-roll.yours") ?? $(".open-roll:not(.offer)") ?? offer ?? latest)?.scrollIntoView({ block: "nearest" });
  $(".open-roll.yours .choice-group")?.scrollIntoView({ block: "nearest" }); // in case the card is taller than the stage
}

// On a phone the open pool would cover the roll that it has just made.
listen("sending", (element) => { if ("folds" in element.dataset) rolling = element; });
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

const isChanged = (control) =>
  control.options ? control.selectedIndex > 0 : control.type === "checkbox" ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;

/** Radios and selects with data-spread may set the same fields, so take the plainest mix that gives the command. */
function refillSpread(command) {
  const choices = $$("form [type=radio][data-spread], form select[data-spread] option", dock);
  const controlOf = (choice) => choice.closest("select") ?? choice;
  const names = [...new Set(choices.map((choice) => controlOf(choice).name))];
  const groups = names.map((name) => choices.filter((choice) => controlOf(choice).name === name));
  const mixes = groups.reduce((sofar, group) => sofar.flatMap((mix) => group.map((choice) => [...mix, choice])), [[]]);
  const fieldsOf = (mix) => Object.assign({}, ...mix.map(({ value }) => JSON.parse(value)));
  const keys = Object.keys(fieldsOf(choices));
  const misses = (mix) => keys.filter((key) => (fieldsOf(mix)[key] || null) !== (command[key] || null)).length;
  const picks = (mix) => mix.filter(({ value }) => value !== "{}").length;
  for (const choice of mixes.sort((a, b) => misses(a) - misses(b) || picks(a) - picks(b))[0]) {
    choice.selected = true;
    tick(controlOf(choice), true);
  }
}

/** Open the pool that a command came from, filled in as it was. */
export async function refill(command) {
  const figure = command.actor ?? command.figure ?? "";
  await showDock(new URLSearchParams({ figure, move: command.type.split(".").pop() }));
  refillSpread(command);
  for (const control of $$("form [name]:not([data-spread])", dock)) {
    const value = control.name.replace(/\[\]$/, "").split(".").reduce((object, step) => object?.[step], command);
    if (control.type === "checkbox") {
      tick(control, Array.isArray(value) ? value.map(String).includes(control.value) : Boolean(value));
    } else if (control.type === "radio") {
      if (control.value === String(value ?? "")) tick(control, true);
    } else if (value && control.tagName !== "BUTTON") {
      control.value = value;
      if (control.selectedIndex === -1) control.selectedIndex = 0; // the server's default has no option of its own
      tick(control);
    }
  }
  for (const fold of $$("form details.fold", dock)) fold.open ||= $$("input, select", fold).some(isChanged);
}

if (location.hash.startsWith("#dock=")) {
  const query = new URLSearchParams(location.hash.slice("#dock=".length));
  const picks = query.getAll("pick");
  query.delete("pick");
  showDock(query).then(() => picks.forEach((value) => pick("", value)));
  history.replaceState(null, "", location.pathname);
}

on("click", "[data-refill]", async ({ dataset }) => {
  const [command, roll] = [JSON.parse(dataset.refill), dataset.then];
  await send({ type: "roll.answer", roll, choice: "drop" }).then(() => refill(command), (r) => toast(r.message, "refusal"));
});
