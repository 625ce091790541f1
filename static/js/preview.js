// The pool and its chance, before the roll. Both are asked for over the table's socket.

import { commandOf } from "./commands.js";
import { $, $$, listen, make, on } from "./dom.js";
import { signal } from "./socket.js";
import { me } from "./viewer.js";

/** @type {Map<HTMLFormElement, {ask: string, command: string}>} the answer that each form waits for */
const waiting = new Map();
/** @type {Set<HTMLFormElement>} */
const changed = new Set();
/** @type {{ask: string, command: string} | null} */
let expected = null;
let asks = 0;

/**
 * The server sends the preview of a fresh dock unasked, which saves a round trip.
 * @param {object} command
 * @param {string} ask
 */
export function expectPreview(command, ask) {
  expected = { ask, command: JSON.stringify(command) };
}

/**
 * What the form lacks before it has a pool to preview.
 * @param {HTMLFormElement} form
 */
function lack(form) {
  const { needs, hint = "" } = form.dataset;
  if (needs && !new FormData(form).has(needs)) return hint;
  const missing = $(":is(input, select):invalid", form);
  if (!missing) return null;
  const group = missing.type === "radio" && missing.closest("fieldset")?.querySelector("legend")?.textContent;
  const name = group || (missing.options && missing.ariaLabel);
  return name ? `${name.trim()}: pick one.` : missing.validationMessage;
}

/** @param {HTMLFormElement} form */
function ask(form) {
  const hint = lack(form);
  if (hint !== null) {
    waiting.delete(form);
    $("output.preview", form)?.replaceChildren(make("p", { className: "muted" }, hint));
    return;
  }
  const command = commandOf(form);
  if (expected?.command === JSON.stringify(command)) {
    waiting.set(form, expected);
    return;
  }
  asks += 1;
  const place = form.closest(".dock") ? "dock" : `${command.roll}/${command.choice}`;
  waiting.set(form, { ask: `${place} +${asks}`, command: JSON.stringify(command) });
  signal({ type: "preview", ask: waiting.get(form)?.ask, command });
}

/**
 * Several changes at once make one question.
 * @param {HTMLFormElement | null} form
 */
function preview(form) {
  if (!form || !("preview" in form.dataset) || me.viewAs) return;
  if (!changed.size) setTimeout(askAll);
  changed.add(form);
}

function askAll() {
  for (const form of changed) if (form.isConnected && !form.hidden) ask(form);
  changed.clear();
  expected = null;
}

listen("preview", (/** @type {{ask: string, html: string}} */ frame) => {
  askAll(); // the dock's own may come before its turn to be asked for
  for (const [form, { ask }] of waiting) {
    if (ask === frame.ask)
      $("output.preview", form)?.replaceChildren(document.createRange().createContextualFragment(frame.html));
    if (ask === frame.ask || !form.isConnected) waiting.delete(form);
  }
});

on("change", "form[data-preview]", preview);
on("input", "form[data-preview] [type=number]", (input) => preview(input.form));
listen("drawn", (root) => $$("form[data-preview]", root).forEach(preview));
listen("cleared", preview);
listen("up", () => $$("form[data-preview]").forEach(preview));
