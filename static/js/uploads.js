// Sending pictures, with a progress bar: for maps, portraits and pages.

import { $, make, on, toast } from "./dom.js";
import { tell } from "./socket.js";

const MOST_MB = 30; // the server's limit, known here so that a huge file is refused before it is sent

function post(file, use, onProgress) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.open("POST", `pictures/?for=${use}`);
    request.setRequestHeader("X-CSRFToken", document.body.dataset.csrf);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.setRequestHeader("Accept", "application/json");
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject({ message: "The upload broke off. Try again." });
    request.onload = () => {
      if (request.status === 201) resolve(request.response.picture);
      else reject(request.response?.error ?? { message: `The server would not take it (error ${request.status}).` });
    };
    request.send(file);
  });
}

/** Resolves with the picture's key, or with nothing once the reason has been shown. */
export async function upload(file, use) {
  const bar = make("progress", { value: 0 });
  const shown = make("label", { className: "uploading card" }, make("span", {}, `Uploading ${file.name}`), bar);
  $("main").append(shown);
  try {
    const mb = file.size / 2 ** 20;
    if (mb > MOST_MB) throw { message: `A picture may be at most ${MOST_MB} MB, and that file is ${mb.toFixed(1)} MB.` };
    // Once it has all been sent, the bar only says that the server is at work.
    return await post(file, use, (part) => (part < 1 ? (bar.value = part) : bar.removeAttribute("value")));
  } catch (refusal) {
    toast(`${file.name}: ${refusal.message}`, "refusal");
  } finally {
    shown.remove();
  }
}

/** Call `take` with the files that are chosen in this file input. */
export function onFiles(selector, take) {
  on("change", selector, (input) => {
    const files = [...input.files];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) take(files, input);
  });
}

/** Call `take` with files that are dropped or pasted anywhere, whenever `wanted` says so. */
export function onDropped(wanted, take) {
  document.addEventListener("dragover", (event) => wanted() && event.dataTransfer.types.includes("Files") && event.preventDefault());
  for (const type of ["drop", "paste"]) {
    document.addEventListener(type, (event) => {
      const { files, types } = event.dataTransfer ?? event.clipboardData;
      // Text that was copied from a word processor comes with a picture of itself.
      const typing = type === "paste" && types.includes("text/plain") && event.target.matches?.("input, textarea");
      if (!files.length || typing || !wanted()) return;
      event.preventDefault();
      take([...files]);
    });
  }
}

onFiles("[data-portrait]", async ([file], input) => {
  const figures = input.dataset.portrait.split(" ");
  const picture = await upload(file, "portrait");
  if (picture) tell({ type: "sheet.portrait", figures, picture });
});
