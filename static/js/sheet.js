// Sheets save field by field. The nearest container says where: data-save-url, or data-figure at a table.

import "./stepper.js";
import { $, $$, emit, listen, make, on, post, showRefusal } from "./dom.js";
import { release, reset } from "./morph.js";

const TYPING_PAUSE = 1200;
const edits = new WeakMap(); // by field: what the server is thought to hold, and the saves under way

async function save(element, command) {
  const { saveUrl, figure } = element.closest("[data-save-url], [data-figure]").dataset;
  if (!saveUrl) return (await import("./socket.js")).send({ ...command, figure }); // only tables have one
  const response = await post(saveUrl, command).catch(() => null);
  if (!response) throw { message: "The server cannot be reached, so this is not saved yet." };
  if (!response.ok) throw (await response.json()).error;
  return emit("saved", element);
}

function valueOf(field) {
  const control = $("input, select, textarea", field);
  if (field.tagName === "FIELDSET") {
    const picked = $$(":checked", field).map((input) => JSON.parse(input.value));
    return "many" in field.dataset ? picked : picked[0];
  }
  if (control.tagName === "SELECT") return JSON.parse(control.value);
  if (control.type === "number") return control.value === "" ? null : Number(control.value);
  return control.type === "checkbox" ? control.checked : control.value;
}

/** An edit is based on the value that was there when it began, whatever arrives meanwhile. */
function begin(field) {
  if (!edits.has(field)) edits.set(field, { base: field.dataset.saved, sending: 0, path: field.dataset.path });
  return edits.get(field);
}

function finish(field) {
  edits.delete(field);
  release(field);
}

async function commit(field) {
  const edit = begin(field);
  clearTimeout(edit.timer);
  if (!field.isConnected || field.dataset.path !== edit.path || $(".conflict", field)) return;
  const [value, expected] = [valueOf(field), edit.base];
  const sent = JSON.stringify(value);
  $("[data-local]", field)?.remove();
  if (sent === JSON.stringify(JSON.parse(expected))) return edit.sending || finish(field);
  edit.base = sent;
  edit.sending += 1;
  try {
    await save(field, { type: "sheet.edit", path: edit.path, value, expected: JSON.parse(expected) });
    field.dataset.saved = sent;
    if (edit.sending === 1 && JSON.stringify(valueOf(field)) === sent) finish(field);
  } catch (refusal) {
    edit.base = expected;
    refused(field, edit, refusal);
  } finally {
    edit.sending -= 1;
  }
}

function refused(field, edit, refusal) {
  const controls = $$("input, select, textarea", field);
  const giveWay = () => { finish(field); controls.forEach(reset); };
  const note = make("div", { className: "error", role: "alert" });
  note.dataset.local = "";
  $("[data-local]", field)?.remove();
  if ("current" in refusal) {
    const choose = (label, then) => make("button", { type: "button", className: "small", onclick() { note.remove(); then(); } }, label);
    edit.base = JSON.stringify(refusal.current);
    note.classList.add("conflict");
    note.append(`Somebody else changed this to “${refusal.current}”.`, choose("Keep mine", () => commit(field)), choose("Take theirs", () => {
      giveWay();
      if (controls[0].matches("[type=text], [type=number], textarea")) controls[0].value = refusal.current;
    }));
    field.append(note);
  } else if (controls[0].matches("[type=text], textarea")) {
    note.append(refusal.message);
    field.append(note);
  } else {
    giveWay();
    showRefusal(refusal);
  }
}

on("input", "[data-path]", (field, { target }) => {
  const edit = begin(field);
  clearTimeout(edit.timer);
  if (target.matches("[type=text], textarea")) edit.timer = setTimeout(() => commit(field), TYPING_PAUSE);
});
on("change", "[data-path]", commit);

let adding = null; // the list that is about to grow, and the fields that it had

const fieldsOf = (path) => $$("[data-path]").filter((field) => field.dataset.path.startsWith(`${path}.`));

on("click", "[data-edit]", (button) => {
  const edit = JSON.parse(button.dataset.edit);
  const isBlank = edit.type === "sheet.add_item" && !edit.item.name;
  adding = isBlank ? { list: edit.path, had: fieldsOf(edit.path).map((field) => field.dataset.path) } : null;
  save(button, edit).catch(showRefusal);
});

// A blank item wants its name next, unless its maker has gone on to another field.
listen("drawn", () => {
  const added = adding && fieldsOf(adding.list).filter((field) => !adding.had.includes(field.dataset.path));
  if (!added?.length) return;
  adding = null;
  if (!document.activeElement.matches("input, select, textarea")) added.map((field) => $("[type=text]", field)).find(Boolean)?.focus();
});
