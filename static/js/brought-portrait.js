// A sheet from a file or a library may carry a picture. That is uploaded first, and the command then names it.

import { $$ } from "./dom.js";
import { upload } from "./uploads.js";

/** @param {string} dataUrl */
function fileOf(dataUrl) {
  const bytes = Uint8Array.from(atob(dataUrl.split(",")[1]), (letter) => letter.charCodeAt(0));
  return new File([bytes], "the portrait");
}

/**
 * @param {HTMLElement} row the buttons that bring the sheet
 * @param {HTMLElement} tapped
 */
async function uploadThenTap(row, tapped) {
  row.ariaBusy = "true";
  const picture = await upload(fileOf(row.dataset.bringsPicture ?? ""), "portrait");
  row.ariaBusy = null;
  if (picture) {
    for (const { dataset } of $$("[data-command]", row))
      dataset.command = JSON.stringify({ ...JSON.parse(dataset.command), picture });
  }
  // After a refusal, which has been shown, the sheet comes without its picture.
  delete row.dataset.bringsPicture;
  tapped.click();
}

// Captured, so that it comes before the command is sent.
window.addEventListener(
  "click",
  (event) => {
    const tapped = event.target instanceof Element && event.target.closest("[data-brings-picture] > button");
    if (!(tapped instanceof HTMLElement && tapped.parentElement)) return;
    event.stopPropagation();
    if (!tapped.parentElement.ariaBusy) uploadThenTap(tapped.parentElement, tapped);
  },
  true,
);
