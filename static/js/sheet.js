// Sheets save field by field. An edit is a draft on this device until the server has it.

import "./stepper.js";
import { $, $$, listen, make, on, showRefusal } from "./dom.js";
import { draft, draftKeys, forget, keep } from "./draft-store.js";
import { release, reset } from "./morph.js";
import { CONTROLS, homeOf, putIn, save, valueIn } from "./sheet-fields.js";

/**
 * @typedef {object} Edit
 * @property {string} key of its draft
 * @property {string} base what the server is thought to hold, as JSON
 * @property {string[]} ours the JSON that it began from and that it has sent, none of which is a conflict
 * @property {number} sending how many saves are under way
 * @property {number} [timer]
 * @typedef {{ message: string, current?: unknown, unreachable?: boolean }} Refusal
 */

const TYPING_PAUSE = 1200;
const RETRY = 5000;
const TEXT = "[type=text], textarea";
const SHEET = "sheet ";
/** @type {WeakMap<HTMLElement, Edit>} */
const edits = new WeakMap();
/** @type {Set<string>} the drafts that are being saved with no field on the page */
const inHand = new Set();

/** @param {HTMLElement} field */
const keyOf = (field) => SHEET + JSON.stringify({ ...homeOf(field), path: field.dataset.path });

/**
 * An edit is based on the value that was there when it began, whatever arrives meanwhile.
 * @param {HTMLElement} field
 */
function begin(field, ours = [field.dataset.saved ?? "null"]) {
  const key = keyOf(field);
  const known = edits.get(field);
  const edit = known?.key === key ? known : { key, base: ours[ours.length - 1], ours, sending: 0 };
  edits.set(field, edit);
  keep(key, { value: valueIn(field), base: edit.ours });
  return edit;
}

/** @param {HTMLElement} field */
function finish(field) {
  forget(edits.get(field)?.key ?? "");
  edits.delete(field);
  $(".not-saved", field)?.remove();
  release(field);
}

/**
 * @param {HTMLElement} field
 * @param {Edit} edit
 */
async function commit(field, edit) {
  clearTimeout(edit.timer);
  if (!field.isConnected || keyOf(field) !== edit.key) return saveUnseen(edit.key);
  if ($(".conflict", field)) return;
  const [value, expected] = [valueIn(field), edit.base];
  const sent = JSON.stringify(value);
  $("[data-local]:not(.not-saved)", field)?.remove();
  if (sent === JSON.stringify(JSON.parse(expected))) return edit.sending || finish(field);
  edit.base = sent;
  edit.ours = [...new Set([...edit.ours.slice(0, 1), ...edit.ours.slice(-3), sent])];
  keep(edit.key, { value, base: edit.ours });
  edit.sending += 1;
  try {
    await saveOver(edit.key, value, expected, edit.ours);
    if (JSON.stringify(draft(edit.key)?.value) === sent) forget(edit.key);
    if (edits.get(field) !== edit || field.dataset.path !== pathOf(edit.key)) return;
    field.dataset.saved = sent;
    if (edit.sending === 1 && JSON.stringify(valueIn(field)) === sent) finish(field);
  } catch (refusal) {
    edit.base = expected;
    refused(field, edit, /** @type {Refusal} */ (refusal));
  } finally {
    edit.sending -= 1;
  }
}

/** @param {string} key */
const placeOf = (key) => JSON.parse(key.slice(SHEET.length));
/** @param {string} key */
const pathOf = (key) => placeOf(key).path;

/**
 * After a lost answer the server may hold any of our values, and each of those may be overwritten.
 * @param {string} key
 * @param {unknown} value
 * @param {string} expected
 * @param {string[]} ours
 */
async function saveOver(key, value, expected, ours) {
  const { path, ...home } = placeOf(key);
  const command = { type: "sheet.edit", path, value };
  try {
    await save(home, { ...command, expected: JSON.parse(expected) });
  } catch (refusal) {
    const { current } = /** @type {Refusal} */ (refusal);
    if (!ours.some((each) => JSON.stringify(JSON.parse(each)) === JSON.stringify(current))) throw refusal;
    await save(home, { ...command, expected: current });
  }
}

/**
 * Save a draft whose field is not on the page. If it is refused, it waits until the field is shown again.
 * @param {string} key
 */
async function saveUnseen(key) {
  const kept = draft(key);
  if (!kept || inHand.has(key)) return;
  inHand.add(key);
  try {
    await saveOver(key, kept.value, kept.base[0], kept.base);
    if (JSON.stringify(draft(key)?.value) === JSON.stringify(kept.value)) forget(key);
  } catch (refusal) {
    if (/** @type {Refusal} */ (refusal).unreachable) setTimeout(() => saveUnseen(key), RETRY);
  } finally {
    inHand.delete(key);
  }
}

/**
 * The note is short, because a number's field is narrow, and it stays put through the retries.
 * @param {HTMLElement} field
 * @param {Edit} edit
 * @param {Refusal} refusal
 */
function retryLater(field, edit, refusal) {
  edit.timer = setTimeout(() => commit(field, edit), RETRY);
  if ($(".not-saved", field)) return;
  const note = make("div", { className: "error not-saved" }, "Not saved yet");
  note.dataset.local = "";
  field.append(note);
  showRefusal({ message: `${refusal.message} It is kept on this device until it can be.` });
}

/**
 * @param {HTMLElement} field
 * @param {Edit} edit
 * @param {Refusal} refusal
 */
function refused(field, edit, refusal) {
  if (refusal.unreachable) return retryLater(field, edit, refusal);
  const controls = $$(CONTROLS, field);
  const note = make("div", { className: "error", role: "alert" });
  note.dataset.local = "";
  $("[data-local]", field)?.remove();

  function giveWay() {
    finish(field);
    for (const control of controls) reset(control);
  }

  /**
   * @param {string} label
   * @param {() => void} then
   */
  function choice(label, then) {
    const button = make("button", { type: "button", className: "small" }, label);
    button.addEventListener("click", () => {
      note.remove();
      then();
    });
    return button;
  }

  if ("current" in refusal) {
    edit.base = JSON.stringify(refusal.current);
    note.classList.add("conflict");
    note.append(
      `Somebody else changed this to “${refusal.current}”.`,
      choice("Keep mine", () => commit(field, edit)),
      choice("Take theirs", () => {
        giveWay();
        if (controls[0].matches(`${TEXT}, [type=number]`)) controls[0].value = refusal.current;
      }),
    );
  } else if (controls[0].matches(TEXT)) {
    note.append(refusal.message);
  } else {
    giveWay();
    return showRefusal(refusal);
  }
  field.append(note);
}

on(
  "input",
  "[data-path]",
  (/** @type {HTMLElement} */ field, /** @type {{ target: Element }} */ { target }) => {
    const edit = begin(field);
    clearTimeout(edit.timer);
    if (target.matches(TEXT)) edit.timer = setTimeout(() => commit(field, edit), TYPING_PAUSE);
  },
);
on("change", "[data-path]", (/** @type {HTMLElement} */ field) => commit(field, begin(field)));

/** @type {WeakMap<HTMLElement, string>} by field: the key that it was last drawn with */
const drawnAs = new WeakMap();

/**
 * Put its draft back in each field that is new on the page, and save it.
 * @param {Element} root
 */
function resume(root) {
  for (const field of $$(":is([data-save-url], [data-figure]) [data-path]", root)) {
    const key = keyOf(field);
    const kept = drawnAs.get(field) !== key && draft(key);
    drawnAs.set(field, key);
    if (!kept || !$(`:is(${CONTROLS}):not([readonly], :disabled)`, field)) continue;
    putIn(field, kept.value);
    const edit = begin(field, kept.base);
    edit.base = kept.base.includes(field.dataset.saved) ? field.dataset.saved : kept.base[0];
    commit(field, edit);
  }
}

/** Save what is left over from an earlier visit, or from a time with no connection. */
function saveDrafts() {
  const shown = new Map(
    $$(":is([data-save-url], [data-figure]) [data-path]").map((field) => [keyOf(field), field]),
  );
  for (const key of draftKeys(SHEET)) {
    const edit = edits.get(shown.get(key));
    if (!edit) saveUnseen(key);
    else if (!edit.sending) commit(shown.get(key), edit);
  }
}

listen("drawn", resume);
addEventListener("online", saveDrafts);
document.addEventListener("visibilitychange", () => document.hidden && saveDrafts());
setTimeout(saveDrafts); // after the script that imports this one has said what is drawn

/** @type {{ list: string, had: string[] } | null} the list that is about to grow, and the fields that it had */
let adding = null;

/** @param {string} path */
const fieldsOf = (path) => $$("[data-path]").filter((field) => field.dataset.path.startsWith(`${path}.`));

on("click", "[data-edit]", (/** @type {HTMLElement} */ button) => {
  const edit = JSON.parse(button.dataset.edit ?? "{}");
  const isBlank = edit.type === "sheet.add_item" && !edit.item.name;
  adding = isBlank ? { list: edit.path, had: fieldsOf(edit.path).map((field) => field.dataset.path) } : null;
  save(homeOf(button), edit).catch(showRefusal);
});

// A blank item wants its name next, unless its maker has gone on to another field.
listen("drawn", () => {
  const had = adding?.had ?? [];
  const added = adding ? fieldsOf(adding.list).filter((field) => !had.includes(field.dataset.path)) : [];
  if (!added.length) return;
  adding = null;
  if (document.activeElement?.matches(CONTROLS)) return;
  added
    .map((field) => $("[type=text]", field))
    .find(Boolean)
    ?.focus();
});
