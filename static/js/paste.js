// The paste box, in the library and at a table; and taking a copy of a sheet home.

import { $, $$, csrfToken, listen, make, on, post, toast } from "./dom.js";
import { forget } from "./draft-store.js";
import { keepTyped } from "./drafts.js";

const MOST_BYTES = 400_000;
const UNREACHABLE = "The server cannot be reached. Your text is still in the box.";
const waiting = new WeakMap(); // by box: the timer whose preview is still wanted
const placed = new Map(); // by unread line: where it was put

async function failure(response) {
  const body = await response?.json().catch(() => null);
  return body?.error.message ?? UNREACHABLE;
}

function complain(box, message) {
  $(".paste-preview", box).replaceChildren(make("p", { className: "note problem", role: "alert" }, message));
}

function preview(box, pause = 0, focus = "") {
  const shown = $(".paste-preview", box);
  clearTimeout(waiting.get(box));
  shown.inert = true; // its button would keep a sheet that the text no longer describes
  const timer = setTimeout(async () => {
    const name = $("[name=rename]", box);
    const body = { text: $("textarea", box).value, read_as: $("[name=read_as]", box)?.value ?? "" };
    body.placed = [...placed.values()].slice(-200);
    if (name.value !== name.defaultValue) body.name = name.value;
    const response = body.text.trim() ? await post(box.dataset.paste, body).catch(() => null) : new Response("");
    const answer = response?.ok ? await response.text() : await failure(response);
    if (waiting.get(box) !== timer) return;
    shown.inert = false;
    if (response?.ok) shown.innerHTML = answer;
    else complain(box, answer);
    const read = $("[data-name-as-read]", shown)?.dataset.nameAsRead;
    name.parentElement.hidden = read === undefined;
    if (read !== undefined && read !== name.defaultValue) {
      // It is another sheet, which the old one's new name must not stick to.
      name.value = name.defaultValue = read;
      if ("name" in body) preview(box);
    }
    if (!body.text.trim()) placed.clear();
    $$("[data-line]", shown).find((row) => row.dataset.line === focus)?.querySelector("select, button")?.focus({ preventScroll: true });
  }, pause);
  waiting.set(box, timer);
}

/** The server works out the file's encoding. */
async function take(box, files) {
  const [file] = files;
  if (!file) return;
  if (files.length > 1) return complain(box, "Drop one file at a time.");
  if (file.size > MOST_BYTES) return complain(box, `${file.name} is too large to be a sheet: the most is ${MOST_BYTES / 1000} KB.`);
  const headers = { "Content-Type": "application/json", "X-CSRFToken": csrfToken() };
  const response = await fetch(box.dataset.fileUrl, { method: "POST", headers, body: file }).catch(() => null);
  if (!response?.ok) return complain(box, await failure(response));
  $("textarea", box).value = (await response.json()).text;
  keepTyped($("textarea", box));
  preview(box);
}

const boxOf = (element) => element.closest("[data-paste]");
const hasFiles = (event) => event.dataTransfer.types.includes("Files");

/** Put an unread line on the sheet, move it to another owner, or take it off again. */
function place(control, event) {
  if (event.detail > 1) return; // the second half of a double tap lands on the next line
  const { line } = control.closest("[data-line]").dataset;
  if (control.dataset.place) placed.set(line, { line, place: control.dataset.place, under: control.value });
  else placed.delete(line);
  preview(boxOf(control), 0, line);
}

on("click", "[data-paste] button[data-place]", place);
on("change", "[data-paste] select[data-place]", place);
on("input", "[data-paste] :is(textarea, [name=rename])", (text) => preview(boxOf(text), 300));
on("change", "[data-paste] [name=read_as]", (select) => preview(boxOf(select)));
on("change", "[data-paste] [type=file]", async (input) => {
  await take(boxOf(input), input.files);
  input.value = "";
});

listen("restored", (text) => boxOf(text) && preview(boxOf(text)));

// The text is a draft until its sheet is kept: by a command at a table, or by a plain form in the library.
let keeping = null;
listen("sending", (element) => (keeping = boxOf(element) && element));
listen("sent", ({ element }) => {
  if (element !== keeping) return;
  forget("paste");
  placed.clear();
});
on("submit", "[data-paste] form[method=post]", () => forget("paste"));

// Captured, so that a table does not also take the file for a picture.
for (const type of ["dragover", "drop"]) {
  window.addEventListener(type, (event) => {
    const box = event.target.closest?.("[data-paste]");
    if (!box || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    if (type === "drop") take(box, event.dataTransfer.files);
  }, true);
}

on("click", "[data-take-home]", async (button) => {
  if (button.ariaBusy) return;
  // The mark goes when the sheet is next drawn, which is when it has changed.
  if (button.dataset.taken) return toast(button.dataset.taken);
  button.ariaBusy = "true";
  const response = await post(button.dataset.takeHome, {}).catch(() => null);
  button.ariaBusy = null;
  if (response?.ok) toast((button.dataset.taken = (await response.json()).line));
  else toast(response ? await failure(response) : "The server cannot be reached.", "refusal");
});
