// The tab's title and icon, and a chime, for when the table waits for you.

import { $, listen, post } from "./dom.js";
import { onLines } from "./later.js";
import { callsMe } from "./log-marks.js";
import { chime } from "./sounds.js";

const icon = $("link[rel=icon]");
const plainIcon = icon.href;
let called = false;

function showTitle() {
  document.title = `${called ? "● Waiting for you · " : ""}${$(".bar h1").textContent} · Tabletop`;
}

onLines((lines) => {
  if (lines.some(callsMe)) chime();
  const renamed = lines.findLast((line) => line.dataset.type === "campaign.renamed");
  if (!renamed) return;
  $(".bar h1").textContent = renamed.dataset.name;
  showTitle();
});

function showCall() {
  const wanted = Boolean($(".waiting.you, .figure.mine.current"));
  if (wanted === called) return;
  called = wanted;
  showTitle();
  icon.href = wanted ? plainIcon.replace("logo.svg", "logo-waiting.svg") : plainIcon;
  if (wanted && document.hidden) chime();
}

listen("drawn", showCall);
showCall();

// The server asks before it pushes a notice, and a page that is in view spares the seat that.
listen("looking", ({ last }) => document.hidden || post("notices/looking/", { last }).catch(() => {}));
