// A pool belongs to the action that it was begun for, whatever comes to the table meanwhile.

import { dockQuery, holdDock, showDock } from "../../js/dock.js";
import { $, listen, on, toast } from "../../js/dom.js";

const NEW = "new";

/** @type {string | null} the id of the action that the half-picked pool answers */
let begunFor = null;

/** @returns {string | null} */
function answering() {
  const { action = NEW } = JSON.parse($("#pool [name=answers]")?.value ?? "{}");
  return action === NEW ? null : action;
}

// Dice alone are no action yet, and may answer the stakes that the GM is just setting. Framing makes them one.
for (const type of ["input", "change"]) {
  on(type, "#pool :is(input, select)", (/** @type {HTMLInputElement} */ control) => {
    begunFor = answering();
    if (begunFor) holdDock(begunFor);
    else if (control.name !== "pool[]") holdDock(NEW);
  });
}

listen("pool cleared", () => {
  begunFor = null;
  holdDock(null);
});
listen("sending", (/** @type {HTMLElement} */ element) => {
  if (element.id === "pool") begunFor = null;
});

listen("drawn", () => {
  if (!begunFor || begunFor === answering()) return;
  begunFor = null;
  if (!$('#pool [name="pool[]"]:checked')) return;
  toast("The action that you were picking dice for is over.");
  const query = dockQuery();
  query.delete("move");
  showDock(query);
});
