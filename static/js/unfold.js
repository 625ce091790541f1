// A `data-unfolds` button unfolds the element with that id. A tap elsewhere, or on a choice in it, folds it.

import { $$ } from "./dom.js";

/**
 * @param {HTMLElement} button
 * @param {boolean} open
 */
function unfold(button, open) {
  button.ariaExpanded = String(open);
  document.getElementById(button.dataset.unfolds ?? "")?.classList.toggle("unfolded", open);
}

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  for (const button of $$("[data-unfolds]")) {
    const inside = target.closest(`#${button.dataset.unfolds}`);
    const chose = target.closest(
      "[data-open], [data-choose], [data-whisper], button[data-command]:not(.stepper *)",
    );
    if (button.contains(target)) unfold(button, button.ariaExpanded !== "true");
    else if (!inside || chose) unfold(button, false);
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") for (const button of $$("[data-unfolds]")) unfold(button, false);
});
