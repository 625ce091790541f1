// The words in a command's form, and in any box marked data-draft, outlive its closing and a reload.

import { $, $$, emit, listen, make, on } from "./dom.js";
import { draft, forget, keep } from "./draft-store.js";
import { reset, touch } from "./morph.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

const TEXT = ":is(textarea, input[type=text], input:not([type]))[name]:not([readonly])";
const BOXES = `form[data-command]:not([data-auto]) ${TEXT}, [data-draft]`;

/**
 * What a form is for, whichever state it was drawn in. A figure's pools share their words, such as a stunt.
 * @param {HTMLFormElement} form
 */
export function purposeOf(form) {
  const { revision, seen, at, ...command } = JSON.parse(form.dataset.command ?? "{}");
  const figure = "preview" in form.dataset && command.actor;
  return figure ? `pool ${figure}` : `form ${JSON.stringify(command)}`;
}

/** @param {Box} box */
const keyOf = (box) =>
  box.dataset.draft ?? `${purposeOf(/** @type {HTMLFormElement} */ (box.form))} ${box.name}`;

/**
 * @param {Element} root
 * @returns {Box[]}
 */
const boxesIn = (root) => $$(BOXES, root);

/** @param {Box} box */
export function keepTyped(box) {
  const base = box.form && JSON.parse(box.form.dataset.command ?? "{}").revision;
  if (box.value === box.defaultValue) forget(keyOf(box));
  else keep(keyOf(box), { value: box.value, base });
}

/**
 * The drafts that this form is about to send, by key.
 * @param {Element} form
 * @returns {Record<string, string>}
 */
export const wordsIn = (form) => Object.fromEntries(boxesIn(form).map((box) => [keyOf(box), box.value]));

/**
 * The server has these words. What was typed since stays.
 * @param {Record<string, string>} words
 */
export function delivered(words) {
  for (const [key, value] of Object.entries(words)) {
    if (draft(key)?.value === value) forget(key);
  }
  for (const box of boxesIn(document.body)) {
    if (words[keyOf(box)] === box.value) reset(box);
  }
}

/** @param {Element} control */
export const holdsDraft = (control) =>
  control.matches(BOXES) && Boolean(draft(keyOf(/** @type {Box} */ (control))));

/**
 * Words that stand in for saved ones must say so, or they would pass for saved.
 * @param {HTMLFormElement} form
 */
export function offerToDiscard(form) {
  if ($(".draft-note", form)) return;
  const discard = make("button", { type: "button", className: "small" }, "Discard them");
  const note = make(
    "p",
    { className: "note row draft-note", role: "status" },
    "Your unsaved words are back.",
    discard,
  );
  note.dataset.local = "";
  discard.addEventListener("click", () => {
    for (const box of boxesIn(form)) reset(box);
    form.dataset.command = form.dataset.drawnAs ?? form.dataset.command;
    note.remove();
    emit("discarded", form);
    boxesIn(form)[0]?.focus();
  });
  form.prepend(note);
}

/**
 * A draft is saved against the revision that it began from, so it cannot overwrite newer words unseen.
 * @param {HTMLFormElement} form
 * @param {number} revision
 */
function goBackTo(form, revision) {
  form.dataset.drawnAs ??= form.dataset.command;
  form.dataset.command = JSON.stringify({ ...JSON.parse(form.dataset.command ?? "{}"), revision });
}

/** @param {Box} box */
function restore(box) {
  const kept = box.value === box.defaultValue && draft(keyOf(box));
  if (!kept || kept.value === box.value) return;
  box.value = kept.value;
  touch(box);
  box.closest("details")?.setAttribute("open", "");
  if (box.form && kept.base) goBackTo(box.form, kept.base);
  if (box.form && (box.defaultValue || $("textarea", box.form))) offerToDiscard(box.form);
  emit("restored", box);
}

/** @param {Element} root */
export function restoreDrafts(root) {
  for (const box of boxesIn(root)) restore(box);
}

for (const type of ["input", "change"]) on(type, BOXES, keepTyped);
listen("drawn", restoreDrafts);
listen("reset", (/** @type {Box} */ control) => control.matches(BOXES) && forget(keyOf(control)));
listen("cleared", (/** @type {Element} */ form) => $(".draft-note", form)?.remove());
