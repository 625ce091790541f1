// The chat box's preview of a roll, and unfolding a huge roll.

import { $, post, toast } from "./dom.js";

const shown = $("#chat-reading");
let asking = 0;

/**
 * @param {string} text the line as it will be sent, or "" if it has no roll
 * @param {(text: string) => void} write puts a line in the box
 */
export function preview(text, write) {
  clearTimeout(asking);
  asking = 0;
  shown.inert = true; // its readings are of a line that has changed
  if (!text) return shown.replaceChildren();
  const timer = setTimeout(async () => {
    const response = await post("dice/", { text }).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => "") : "";
    if (asking !== timer) return;
    shown.inert = false;
    shown.innerHTML = html.trim();
    if ($(".cause", shown)) $("#chat .error").hidden = true;
  }, 200);
  asking = timer;
  shown.onclick = (/** @type {any} */ { target }) => {
    const button = target.closest("button");
    if (!button) return;
    button.form.elements.text.focus();
    write(button.dataset.reading);
    $("#chat").requestSubmit();
  };
}

/** @param {any} button */
export async function unfold(button) {
  const { seq } = button.closest("[data-seq]").dataset;
  const response = await fetch(`dice/${seq}/${location.search}`).catch(() => null);
  if (!response?.ok) return toast("The dice could not be fetched.", "refusal");
  const html = await response.text();
  if (button.isConnected) button.closest(".rolled-terms").outerHTML = html;
}
