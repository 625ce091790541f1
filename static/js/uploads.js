// Sending files, with a progress bar: pictures, maps, music and adventures.

import { $, csrfToken, make, on, toast } from "./dom.js";
import { tell } from "./socket.js";

const PICTURE_MB = 30;

/**
 * @param {File} file
 * @param {string} url
 * @param {(part: number) => void} onProgress
 * @returns {Promise<any>} the server's JSON
 */
function post(file, url, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.responseType = "json";
    request.open("POST", url);
    request.setRequestHeader("X-CSRFToken", csrfToken());
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("Accept", "application/json");
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    request.onerror = () => reject(new Error("The upload broke off. Try again."));
    request.onload = () => {
      if (request.status === 201) resolve(request.response);
      else
        reject(
          request.response?.error ?? new Error(`The server would not take it (error ${request.status}).`),
        );
    };
    request.send(file);
  });
}

/**
 * Resolves with the server's answer, or with nothing once the reason has been shown.
 * @param {File} file
 * @param {string} url
 * @param {number} mostMb the server's limit, known here so that a huge file is refused before it is sent
 */
export async function sendFile(file, url, mostMb, doing = "Uploading") {
  const bar = make("progress", { value: 0 });
  const shown = make(
    "label",
    { className: "uploading card" },
    make("span", {}, `${doing} ${file.name}`),
    bar,
  );
  $("main").append(shown);
  try {
    const mb = file.size / 2 ** 20;
    if (mb > mostMb) throw new Error(`It may be at most ${mostMb} MB, and that file is ${mb.toFixed(1)} MB.`);
    return await post(file, url, (part) => {
      // Once it has all been sent, the bar only says that the server is at work.
      if (part < 1) bar.value = part;
      else bar.removeAttribute("value");
    });
  } catch (refusal) {
    toast(`${file.name}: ${/** @type {Error} */ (refusal).message}`, "refusal");
    return undefined;
  } finally {
    shown.remove();
  }
}

/**
 * Resolves with the picture's key, or with nothing.
 * @param {File} file
 * @param {"page" | "portrait"} use
 * @returns {Promise<string | undefined>}
 */
export async function upload(file, use) {
  return (await sendFile(file, `pictures/?for=${use}`, PICTURE_MB))?.picture;
}

/**
 * Call `take` with the files that are chosen in this file input.
 * @param {string} selector
 * @param {(files: File[], input: HTMLInputElement) => unknown} take
 */
export function onFiles(selector, take) {
  on("change", selector, (/** @type {HTMLInputElement} */ input) => {
    const files = [...(input.files ?? [])];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) take(files, input);
  });
}

/**
 * Call `take` with files that are dropped or pasted anywhere, whenever `wanted` says so.
 * @param {() => unknown} wanted
 * @param {(files: File[]) => unknown} take
 */
export function onDropped(wanted, take) {
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  function arrive(event, data) {
    if (!data?.files.length || !wanted()) return;
    event.preventDefault();
    take([...data.files]);
  }
  document.addEventListener("dragover", (event) => {
    if (wanted() && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", (event) => arrive(event, event.dataTransfer));
  document.addEventListener("paste", (event) => {
    // Text that was copied from a word processor comes with a picture of itself.
    const inBox = event.target instanceof Element && event.target.matches("input, textarea");
    if (!(inBox && event.clipboardData?.types.includes("text/plain"))) arrive(event, event.clipboardData);
  });
}

onFiles("[data-portrait]", async ([file], input) => {
  const figures = input.dataset.portrait?.split(" ");
  const picture = await upload(file, "portrait");
  if (picture) tell({ type: "sheet.portrait", figures, picture });
});
