// Changing the portrait of a sheet in the library.

import { csrfToken, emit, on, post, toast } from "./dom.js";

/** @param {Promise<Response>} sending */
async function save(sending) {
  const response = await sending.catch(() => null);
  if (response?.ok) return emit("saved");
  const body = await response?.json().catch(() => null);
  toast(body?.error.message ?? "The portrait was not saved: the server cannot be reached.", "refusal");
}

on("click", "[data-wear]", (/** @type {any} */ button) =>
  save(post(button.closest("[data-pick-url]").dataset.pickUrl, { drawn: button.dataset.wear || null })),
);

on("change", "[data-upload-url]", async (/** @type {HTMLInputElement} */ input) => {
  const [file] = input.files ?? [];
  if (!file) return;
  const headers = {
    Accept: "application/json",
    "Content-Type": "application/octet-stream",
    "X-CSRFToken": csrfToken(),
  };
  const note = toast(`Uploading ${file.name}`);
  await save(fetch(input.dataset.uploadUrl ?? "", { method: "POST", headers, body: file }));
  note.remove();
  input.value = ""; // so that the same file can be chosen again
});
