// The tab's title and icon, and a chime, for when the table waits for you.

import { comforts } from "./comforts.js";
import { $, listen } from "./dom.js";

const icon = $("link[rel=icon]");
const plainIcon = icon.href;
let called = false;
let audio;

// Browsers allow sound only once the page has been touched.
for (const type of ["pointerup", "keydown"]) {
  document.addEventListener(type, () => { if (comforts.sound) audio ??= new AudioContext(); });
}

function chime() {
  [659, 988].forEach((pitch, n) => {
    const [note, volume, at] = [new OscillatorNode(audio, { frequency: pitch }), new GainNode(audio), audio.currentTime + n * 0.14];
    volume.gain.setValueAtTime(0.15, at);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.7);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.7);
  });
}

function showTitle() {
  document.title = `${called ? "● Waiting for you · " : ""}${$(".bar h1").textContent} · Tabletop`;
}

listen("lines", (lines) => {
  const renamed = lines.findLast((line) => line.dataset.type === "campaign.renamed");
  if (!renamed) return;
  $(".bar h1").textContent = renamed.dataset.name;
  showTitle();
});

listen("drawn", () => {
  const wanted = Boolean($(".waiting.you, .figure.mine.current"));
  if (wanted === called) return;
  called = wanted;
  showTitle();
  icon.href = wanted ? plainIcon.replace("logo.svg", "logo-waiting.svg") : plainIcon;
  if (wanted && document.hidden && comforts.sound && audio) chime();
});
