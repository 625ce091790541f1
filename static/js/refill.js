// After a void: the pool that a command came from, filled in as it was.

import { $$, on } from "./dom.js";
import { dock, showDock, tick, unfoldPool } from "./dock.js";
import { tell } from "./socket.js";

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

async function refill(command) {
  const figure = command.actor ?? command.actors?.[0] ?? command.figure ?? "";
  await showDock(new URLSearchParams({ figure, move: command.type.split(".").pop().replace(/^mob_/, "") }));
  unfoldPool();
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

on("click", "[data-refill]", async ({ dataset }) => {
  const [command, roll] = [JSON.parse(dataset.refill), dataset.then];
  if (await tell({ type: "roll.answer", roll, choice: "drop" })) refill(command);
});
