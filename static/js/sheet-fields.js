// A sheet's field: reading it, setting it, and saving a change. Its nearest container says where it saves:
// data-save-url, or data-figure at a table.

import { $, $$, emit, isTick, post } from "./dom.js";
import { touch } from "./morph.js";

/** @typedef {{ saveUrl?: string, figure?: string }} Home */

export const CONTROLS = "input, select, textarea";
const UNREACHABLE = "The server cannot be reached, so this is not saved yet.";

/**
 * @param {Element} element
 * @returns {Home}
 */
export function homeOf(element) {
  const { saveUrl, figure } = /** @type {HTMLElement} */ (element.closest("[data-save-url], [data-figure]"))
    .dataset;
  return { saveUrl, figure };
}

/**
 * Rejects with the refusal, which has `unreachable` if the server was not heard from.
 * @param {Home} home
 * @param {object} command
 */
export async function save({ saveUrl, figure }, command) {
  if (!saveUrl) return (await import("./socket.js")).send({ ...command, figure }); // only tables have one
  const response = await post(saveUrl, command).catch(() => null);
  if (response?.ok) return emit("saved");
  const answer = response && response.status < 500 && (await response.json().catch(() => null));
  throw answer ? answer.error : { message: UNREACHABLE, unreachable: true };
}

/** @param {HTMLElement} field */
export function valueIn(field) {
  const control = $(CONTROLS, field);
  if (field.tagName === "FIELDSET") {
    const picked = $$(":checked", field).map((input) => JSON.parse(input.value));
    return "many" in field.dataset ? picked : picked[0];
  }
  if (control.tagName === "SELECT") return JSON.parse(control.value);
  if (control.type === "number") return control.value === "" ? null : Number(control.value);
  return control.type === "checkbox" ? control.checked : control.value;
}

/**
 * @param {HTMLElement} field
 * @param {any} value
 */
export function putIn(field, value) {
  /** @param {{ value: string }} option */
  const isPicked = (option) => [value].flat().includes(JSON.parse(option.value));
  for (const control of $$(CONTROLS, field)) {
    touch(control);
    if (control.options) control.selectedIndex = Math.max(0, [...control.options].findIndex(isPicked));
    else if (field.tagName === "FIELDSET") control.checked = isPicked(control);
    else if (isTick(control)) control.checked = value;
    else control.value = value ?? "";
  }
}
