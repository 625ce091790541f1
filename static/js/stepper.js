// The − and + beside a number.

import { $, on } from "./dom.js";

on("click", "[data-step]", (button) => {
  const input = $("input", button.parentElement);
  const before = input.value;
  input.stepUp(Number(button.dataset.step));
  if (input.value === before) return;
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});
