// A scene's music. It loops, at this browser's own volume, and stops for the safety card.

import { $, $$, listen, on, remembered, toast } from "./dom.js";
import { asViewer } from "./viewer.js";

const volume = remembered("localStorage", "music volume");
const player = Object.assign(new Audio(), { loop: true, id: "music", hidden: true });
const GESTURES = ["pointerup", "keydown"];
let source = "";
let waitsForTap = false;

document.body.append(player);

async function follow() {
  const wanted = $("[data-music]")?.dataset.music ?? "";
  if (wanted !== source) {
    source = wanted;
    if (source) player.src = asViewer(source).href;
    else player.removeAttribute("src");
  }
  player.volume = volume.get(50) / 100;
  if (!source || !volume.get(50) || $("#panel-safety .paused")) {
    player.pause();
    return;
  }
  try {
    await player.play();
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name === "NotAllowedError") waitForTap();
    if (name === "NotSupportedError") toast("This browser cannot play the scene's music.");
  }
}

/** Browsers play nothing until the page has been touched. */
function waitForTap() {
  if (waitsForTap) return;
  waitsForTap = true;
  toast("This scene has music. Tap anywhere to hear it.");
  const tapped = new AbortController();
  for (const type of GESTURES) {
    const start = () => {
      tapped.abort();
      waitsForTap = false;
      follow();
    };
    document.addEventListener(type, start, { signal: tapped.signal });
  }
}

on("input", "[data-volume]", (/** @type {HTMLInputElement} */ slider) => {
  volume.set(slider.valueAsNumber);
  follow();
});

listen("drawn", (/** @type {Element} */ panel) => {
  for (const slider of $$("[data-volume]", panel)) slider.value = volume.get(50);
  if (panel.matches("#panel-scenery, #panel-safety")) follow();
});
follow();
