// Saving the open pool, and bringing a saved one back. A saved pool is the dock's query and its inputs.

import { $, $$, isTick, listen, make, on, toast } from "./dom.js";
import { dockQuery, showDock, tick } from "./dock.js";
import { tell } from "./socket.js";

const openPool = () => $(".dock form[data-preview]");
// What is typed belongs to one roll, such as a stunt.
const lasting = (form) => $$("input[name], select[name]", form).filter((c) => !["text", "hidden"].includes(c.type));

listen("drawn", () => {
  const row = openPool() && ($(".pool-more", openPool()) ?? $(".roll-row", openPool()));
  if (!row || $("[data-save-pool]", row)) return;
  const star = make("button", { type: "button", className: "icon-only quiet", ariaLabel: "Save this pool", title: "Save this pool" }, "☆");
  Object.assign(star.dataset, { savePool: "", local: "" });
  row.append(star);
});

on("click", "[data-save-pool]", (star) => {
  const controls = lasting(star.form).filter((control) => (isTick(control) ? control.checked : control.value));
  const move = $('.dock [aria-pressed="true"]')?.textContent.trim() ?? "My pool";
  const name = prompt("What do you call this pool?", move);
  if (name === null) return;
  const command = { type: "pool.save", name: name || move, dock: String(dockQuery()), inputs: controls.map((c) => [c.name, c.value]) };
  tell(command).then((ack) => ack && toast(ack.line));
});

on("click", "[data-saved-pool]", async (button) => {
  const { dock, inputs } = JSON.parse(button.dataset.savedPool);
  await showDock(dock);
  if (!openPool()) return toast("That pool cannot be rolled just now.");
  for (const control of lasting(openPool())) {
    const values = inputs.filter(([name]) => name === control.name).map(([, value]) => value);
    if (control.type === "checkbox") tick(control, values.includes(control.value));
    else if (control.type === "radio") values.includes(control.value) && tick(control, true);
    else if (values.length) tick(Object.assign(control, { value: values[0] }));
  }
});
