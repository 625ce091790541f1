// The dock holds the game's pool builder. Figures and cards elsewhere on the page can be tapped into it.

import { $, $$, emit, listen, on, toast } from "./dom.js";
import { show } from "./panels.js";
import { send } from "./socket.js";

const dock = $(".dock");
export const dockQuery = () => new URLSearchParams(dock.firstElementChild?.dataset.url?.split("?")[1]);
export const showDock = (query) => show(dock, `panel/dock/?${query}`);

on("click", "[data-dock]", (button) => showDock(button.dataset.dock));
on("change", "[data-dock-figure]", (select) => {
  const query = dockQuery();
  query.set("figure", select.value);
  showDock(query);
});

// On a phone the open pool would cover the roll that it has just made.
listen("sent", ({ element }) => {
  if (!("folds" in element.dataset)) return;
  const query = dockQuery();
  query.delete("move");
  showDock(query);
  emit("close");
  $(".play").scrollTop = $("#stage").scrollTop = 0;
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

/** Open the pool that a command came from, filled in as it was. */
export async function refill(command) {
  const figure = command.actor ?? command.figure ?? "";
  await showDock(new URLSearchParams({ figure, move: command.type.split(".").pop() }));
  for (const control of $$("form [name]", dock)) {
    const value = control.name.replace(/\[\]$/, "").split(".").reduce((object, step) => object?.[step], command);
    if ("spread" in control.dataset) {
      if (Object.entries(JSON.parse(control.value)).every(([key, part]) => command[key] === part)) tick(control, true);
    } else if (control.type === "checkbox") {
      tick(control, Array.isArray(value) ? value.map(String).includes(control.value) : Boolean(value));
    } else if (control.type === "radio") {
      if (control.value === String(value ?? "")) tick(control, true);
    } else if (value && control.tagName !== "BUTTON") {
      control.value = value;
      tick(control);
    }
  }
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
