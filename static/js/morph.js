// Updating the page in place, without losing focus or anything that was typed or picked and not yet sent.

import { $$, emit, isTick } from "./dom.js";
import { guardTaps } from "./taps.js";

const CONTROLS = "input, select, textarea";
const touched = new WeakSet();

function keyOf(control) {
  const owner = control.form ?? control.closest("[data-figure]");
  // What was picked outlives a change of the state that the form names.
  const form = owner?.dataset.command?.replace(/, "seen": [^,}]+/, "") ?? owner?.getAttribute("id");
  return [form, control.id || control.name, isTick(control) && control.name ? control.value : ""].join("\n");
}

export function touch(control) {
  const group = control.type === "radio" ? $$(CONTROLS, control.form ?? document).filter((c) => c.name === control.name) : [control];
  for (const member of group) touched.add(member);
}

/** Let these controls follow the server again. */
export function release(root) {
  for (const control of $$(CONTROLS, root)) touched.delete(control);
}

/** Put back what the server last drew, and drop the draft of what was typed. */
export function reset(control) {
  putBack(control);
  emit("reset", control);
}

function putBack(control) {
  touched.delete(control);
  if (isTick(control)) control.checked = control.defaultChecked;
  else if (control.options) for (const option of control.options) option.selected = option.defaultSelected;
  else control.value = control.defaultValue;
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, (event) => event.target.matches?.(CONTROLS) && touch(event.target), true);
}

function purposeOf({ dataset, name }) {
  const { type, choice } = JSON.parse(dataset.command ?? "{}");
  return [type, choice, dataset.open, dataset.edit, name].join();
}

/** When the control that had the focus is gone, the focus stays nearby and not at the top of the page. */
function keepFocus(element, purpose) {
  // A morph may also turn the focused button into a different one.
  if (document.activeElement !== document.body && purposeOf(document.activeElement) === purpose) return;
  const visible = (candidate) => candidate?.getClientRects().length;
  [element.closest("[tabindex]"), element.querySelector("button")].find(visible)?.focus({ preventScroll: true });
}

export function morph(element, replacement) {
  const focused = element.contains(document.activeElement) && purposeOf(document.activeElement);
  const kept = new Map($$(CONTROLS, element).filter((c) => touched.has(c)).map((c) => [keyOf(c), [c.value, c.checked]]));
  guardTaps(element, () => Idiomorph.morph(element, replacement, {
    ignoreActiveValue: touched.has(document.activeElement) && !isTick(document.activeElement) && document.activeElement.tagName !== "SELECT",
    callbacks: {
      beforeAttributeUpdated: (name, node) => !(name === "open" && node.tagName === "DETAILS") && name !== "aria-busy",
      beforeNodeMorphed: (old) => !old.matches?.("[data-keep-children], output.preview"),
      beforeNodeRemoved: (old) => !old.matches?.("[data-local]"),
    },
  }));
  for (const control of $$(CONTROLS, element)) {
    const [value, checked] = kept.get(keyOf(control)) ?? [];
    if (value === undefined) {
      if (touched.has(control)) putBack(control);
      continue;
    }
    touched.add(control);
    if (isTick(control)) control.checked = checked;
    else if (control.value !== value && (!control.options || [...control.options].some((o) => o.value === value))) control.value = value;
  }
  if (focused) keepFocus(element, focused);
  emit("drawn", element);
}

/** Update each of the page's panels and figures' cards that is among these elements. */
export function morphPanels(elements) {
  for (const panel of elements.filter((element) => element.matches(".panel, .figure"))) {
    const old = document.getElementById(panel.id);
    if (old) morph(old, panel);
  }
}
