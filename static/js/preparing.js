// The GM's pages for prepared scenes: uploads, adventure files, and which page comes next.

import { emit, listen, on, toast } from "./dom.js";
import { tell } from "./socket.js";
import { onFiles, sendFile, upload } from "./uploads.js";

const MUSIC_MB = 30;
const ADVENTURE_MB = 200;

/** @param {{ adventures: string[] } | undefined} added */
function showAdded(added) {
  if (added) emit("open", `panel/adventure/?adventure=${added.adventures[0]}`);
}

/**
 * Post to the server once, however often the button is tapped meanwhile.
 * @param {HTMLButtonElement} button
 * @param {string} url
 * @param {string} name
 */
async function postOnce(button, url, name) {
  if (button.ariaBusy) return undefined;
  button.ariaBusy = "true";
  const answer = await sendFile(new File([], name), url, 1, "Fetching");
  button.ariaBusy = null;
  return answer;
}

onFiles("[data-backdrop-for]", async (/** @type {File[]} */ [file], /** @type {HTMLElement} */ input) => {
  const backdrop = await upload(file, "page");
  if (backdrop) tell({ type: "scene.furnish", scene: input.dataset.backdropFor, backdrop });
});

onFiles("[data-music-for]", async (/** @type {File[]} */ [file], /** @type {HTMLElement} */ input) => {
  const kept = await sendFile(file, "music/", MUSIC_MB);
  if (kept) tell({ type: "scene.furnish", scene: input.dataset.musicFor, music: kept.music });
});

onFiles("[data-adventure-file]", async (/** @type {File[]} */ [file]) => {
  showAdded(await sendFile(file, "adventure/", ADVENTURE_MB));
});

on("click", "[data-adds-adventure]", async (/** @type {HTMLButtonElement} */ button) => {
  showAdded(await postOnce(button, button.dataset.addsAdventure ?? "", "The adventure"));
});

on("click", "[data-keeps-scenes]", async (/** @type {HTMLButtonElement} */ button) => {
  const chosen = new FormData(button.form ?? undefined).getAll("scene").map((id) => ["scene", String(id)]);
  const kept = await postOnce(button, `adventure/library/?${new URLSearchParams(chosen)}`, "The scenes");
  if (kept) toast(kept.line);
});

/** @typedef {{ element: HTMLElement, command: { type: string, scene?: string }, ack: { scene?: string } }} Sent */

listen("sent", (/** @type {Sent} */ { element, command, ack }) => {
  // A scene's notes stand beside it as it is played.
  const next = command.type === "scene.play" ? "panel/prepared/" : element.dataset.then;
  if (next === "panel/prepared/") emit("open", `${next}?scene=${command.scene ?? ack.scene}`);
  else if (next) emit("open", next);
});
