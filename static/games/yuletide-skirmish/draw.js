// Our pieces as pictures, and a few words.

import { svg } from "../../js/elements.js";

const SPRITE = new URL("pieces.svg", import.meta.url).pathname;

export const art = (name, size = 100, x = 0, y = 0, more = {}) =>
  svg("use", { href: `${SPRITE}#${name}`, width: size, height: size, x, y, ...more });

export const picture = (name, classes = "") =>
  svg("svg", { viewBox: "0 0 100 100", class: `ys-art ${classes}`, "aria-hidden": "true" }, art(name));

export const capital = (word) => word[0].toUpperCase() + word.slice(1);

// Rounding must not promise a sure thing, or deny a slim chance.
export const percent = (chance) =>
  `${chance <= 1e-9 ? 0 : chance >= 1 - 1e-9 ? 100 : Math.min(99, Math.max(1, Math.round(chance * 100)))}%`;
