// Whether this browser wants sounds and the shortcuts.

import { $$, listen, on, remembered } from "./dom.js";

const stored = remembered("localStorage", "comforts");
/** @type {Record<string, boolean>} */
export const comforts = { sound: true, keys: true, ...stored.get({}) };

/** @param {ParentNode} root */
function showIn(root) {
  for (const box of $$("[data-comfort]", root)) box.checked = comforts[box.dataset.comfort];
}

on("change", "[data-comfort]", (/** @type {HTMLInputElement} */ box) => {
  comforts[box.dataset.comfort ?? ""] = box.checked;
  stored.set(comforts);
});
listen("drawn", showIn);

// The TV has no switch of its own, so it follows the table's tab.
addEventListener("storage", () => {
  Object.assign(comforts, stored.get({}));
  showIn(document);
});
