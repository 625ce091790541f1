// Buttons and forms with data-command send it. docs/architecture.md lists the attributes.

import { $, $$, emit, listen, make, on, post, showRefusal, toast } from "./dom.js";
import { release, reset } from "./morph.js";
import { sendWithDice } from "./real-dice.js";
import { me } from "./viewer.js";

/** A form's command. Names are dotted paths, and one that ends in [] collects a list. */
export function commandOf(form, submitter) {
  const command = JSON.parse(form.dataset.command);
  for (const control of form.elements) {
    const { name, type, checked, dataset } = control;
    if (!name || control.matches(":disabled") || (control.tagName === "BUTTON" && control !== submitter)) continue;
    const many = name.endsWith("[]");
    if ((type === "radio" || (type === "checkbox" && many)) && !checked) continue;
    if (control.value === "") continue;
    if ("spread" in dataset) { Object.assign(command, JSON.parse(control.value)); continue; }
    const value = type === "checkbox" && !many ? checked : valueOf(control);
    const steps = name.replace(/\[\]$/, "").split(".");
    const key = steps.pop();
    const parent = steps.reduce((object, step) => (object[step] ??= {}), command);
    parent[key] = many ? [...(parent[key] ?? []), value] : value;
  }
  return command;
}

function valueOf({ type, value, dataset }) {
  if ("json" in dataset) return JSON.parse(value);
  return type === "number" ? Number(value) : value;
}

async function run(element, command) {
  const { confirm: question, closes, opensSheet, tell } = element.dataset;
  const repeatable = element.closest(".stepper") || "auto" in element.dataset;
  if ((element.ariaBusy && !repeatable) || (question && !confirm(question))) return;
  element.ariaBusy = "true";
  emit("sending", element);
  try {
    const ack = await sendWithDice(command);
    if (!ack) return;
    if (element.tagName === "FORM") settle(element);
    if (tell !== undefined && ack.line) toast(ack.line);
    if (closes !== undefined) emit("close");
    if (opensSheet !== undefined) emit("open", `panel/sheet/?figure=${ack.figures[0]}`);
    emit("sent", { element, command, ack });
  } catch (refusal) {
    showRefusal(refusal);
    if ("auto" in element.dataset) $$("input, select", element).forEach(reset);
  } finally {
    element.ariaBusy = null;
  }
}

function settle(form) {
  if ("auto" in form.dataset) release(form);
  else $$("input, select, textarea", form).filter((control) => !control.closest("[data-sticky]")).forEach(reset);
  preview(form);
}

on("click", "button[data-command]", (button) => run(button, JSON.parse(button.dataset.command)));
on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  if (!("auto" in form.dataset)) run(form, commandOf(form, event.submitter));
});
on("change", "form[data-command][data-auto]", (form) => form.reportValidity() && run(form, commandOf(form)));
listen("refused", showRefusal);

// The pool and its chance, before the roll.

const previews = new WeakMap();

function preview(form) {
  if (!("preview" in form.dataset) || me.viewAs) return;
  clearTimeout(previews.get(form));
  const missing = $(":is(input, select):invalid", form);
  if (missing) {
    previews.delete(form);
    const group = missing.type === "radio" && missing.closest("fieldset")?.querySelector("legend");
    const hint = group ? `${group.textContent}: pick one.` : missing.validationMessage;
    $("output.preview", form)?.replaceChildren(make("p", { className: "muted" }, hint));
    return;
  }
  const timer = setTimeout(async () => {
    const response = form.isConnected && (await post("preview/", commandOf(form)).catch(() => null));
    const html = response?.ok ? await response.text() : "";
    if (previews.get(form) === timer) $("output.preview", form)?.replaceChildren(document.createRange().createContextualFragment(html));
  }, 80);
  previews.set(form, timer);
}

document.addEventListener("change", ({ target }) => target.form && preview(target.form));
on("input", "form[data-preview] [type=number]", (input) => preview(input.form));
listen("drawn", (root) => $$("form[data-preview]", root).forEach(preview));
