// Buttons and forms with data-command send it. docs/templates.md lists the attributes.

import { $$, emit, listen, on, showRefusal, toast } from "./dom.js";
import { holdsDraft, wordsIn } from "./drafts.js";
import { release, reset } from "./morph.js";
import { sendWithDice } from "./real-dice.js";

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
    const ack = await sendWithDice(command, wordsIn(element)).catch((refusal) => {
      if (refusal.code !== "still_open") throw refusal;
      return confirm(refusal.message) && sendWithDice({ ...command, ask: false }, wordsIn(element));
    });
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
  else $$("input, select, textarea", form).filter((control) => !control.closest("[data-sticky]") && !holdsDraft(control)).forEach(reset);
  emit("cleared", form);
}

on("click", "button[data-command]", (button) => run(button, JSON.parse(button.dataset.command)));
on("submit", "form[data-command]", (form, event) => {
  event.preventDefault();
  if (!("auto" in form.dataset)) run(form, commandOf(form, event.submitter));
});
on("change", "form[data-command][data-auto]", (form) => form.reportValidity() && run(form, commandOf(form)));
listen("refused", showRefusal);
