// Dice are heard as their roll arrives.

import { $$, listen } from "./dom.js";
import { rattle } from "./sounds.js";

listen("lines", (/** @type {HTMLElement[]} */ lines) => {
  const roll = lines.findLast((line) => line.dataset.topic === "roll" && $$(".die", line).length);
  if (roll) rattle($$(".die", roll).length);
});
