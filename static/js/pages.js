// Handouts, the journal and notes, and what the safety card does to an open page.

import { commandOf } from "./commands.js";
import { $, $$, emit, listen, make, on, showRefusal, toast } from "./dom.js";
import { draft, forget, keep } from "./draft-store.js";
import { offerToDiscard, purposeOf, wordsIn } from "./drafts.js";
import { onLines } from "./later.js";
import { sendWords } from "./sending-words.js";
import { onDropped, onFiles, upload } from "./uploads.js";
import { me } from "./viewer.js";

/** @type {Map<string, Promise<boolean>>} by draft: the uploads under way, and whether all have come through */
const uploading = new Map();

/** @param {string} page */
const read = (page) => emit("open", `panel/page/?page=${page}`);

/** @param {HTMLFormElement} form */
const picturesKey = (form) => `${purposeOf(form)} pictures`;

/**
 * Show a picture that was uploaded for this form, and is not saved yet.
 * @param {HTMLFormElement} form
 * @param {{ key: string, name: string }} picture
 */
function showPicture(form, { key, name }) {
  if ($$('[name="pictures[]"]', form).some((box) => box.value === key)) return;
  const kept = make("input", { type: "checkbox", name: "pictures[]", value: key, defaultChecked: true });
  const picture = make("img", { src: `pictures/${key}/`, alt: `Keep ${name}` });
  $("#page-pictures", form).append(make("label", { className: "check unsaved" }, kept, picture));
}

/** @param {File[]} files */
function attach(files) {
  const draftKey = picturesKey($("form.writing"));
  const earlier = uploading.get(draftKey) ?? Promise.resolve(true);
  const all = earlier.then(async (whole) => {
    for (const file of files) {
      const key = await upload(file, "page");
      whole &&= Boolean(key);
      if (!key) continue;
      const [picture, form] = [{ key, name: file.name }, $("form.writing")];
      keep(draftKey, { value: [...(draft(draftKey)?.value ?? []), picture] });
      if (form && picturesKey(form) === draftKey) showPicture(form, picture);
    }
    if (uploading.get(draftKey) === all) uploading.delete(draftKey);
    return whole;
  });
  uploading.set(draftKey, all);
}

onFiles("[data-attach]", attach);
onDropped(() => $("#page-pictures"), attach);

/**
 * Save waits for the pictures that are on their way. If one fails, the form stays open with the reason.
 * @param {Event} event
 */
async function waitForPictures(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const pending = form.matches(".writing") && uploading.get(picturesKey(form));
  if (!pending) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  toast("It will be saved as soon as its pictures have arrived.");
  const whole = await pending;
  form.ariaBusy = null;
  if (whole && form.isConnected) form.requestSubmit();
}

addEventListener("submit", waitForPictures, true);

/**
 * @param {HTMLFormElement} form
 * @param {string} page
 */
function saved(form, page) {
  forget(picturesKey(form));
  read(page);
}

listen("sent", (/** @type {{ element: HTMLFormElement, ack: { page: string } }} */ { element, ack }) => {
  if (element.matches(".writing")) saved(element, ack.page);
});

listen("discarded", (/** @type {HTMLFormElement} */ form) => {
  forget(picturesKey(form));
  for (const picture of $$(".unsaved", form)) picture.remove();
});

on("click", "[data-save-as-new]", async (/** @type {HTMLButtonElement} */ button) => {
  const form = /** @type {HTMLFormElement} */ (button.form);
  if (button.ariaBusy || !form.reportValidity()) return;
  button.ariaBusy = "true";
  await uploading.get(picturesKey(form));
  const { title, text } = commandOf(form);
  const pictures = $$(".unsaved :checked", form).map((box) => box.value);
  const command = { type: "page.create", book: button.dataset.saveAsNew, title, text, pictures };
  const ack = await sendWords(command, wordsIn(form)).catch(showRefusal);
  button.ariaBusy = null;
  if (ack) saved(form, ack.page);
});

// A handout opens by itself, unless that would take away a page that somebody is working in.
onLines((lines) => {
  const handed = lines.findLast((line) => line.dataset.type === "handout.shown");
  if (!handed || me.isGm) return;
  const free = $("#drawer").hidden && !$(":is(input, textarea):focus, main :active");
  if (free) emit("handed", $("[data-open]", handed).dataset.open);
  else toast(`${handed.dataset.line} It is in the log.`);
});

listen("drawn", (/** @type {Element} */ panel) => {
  if (panel.id === "panel-safety" && $(".paused", panel) && $("#drawer #panel-page")) emit("close");
  const form = $("form.writing", panel);
  if (!form || $(".unsaved", form)) return;
  for (const picture of draft(picturesKey(form))?.value ?? []) showPicture(form, picture);
  if ($(".unsaved", form)) offerToDiscard(form);
});
