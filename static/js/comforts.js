// For a long evening: a call when the table waits for you, and shortcuts. Each can be turned off.

import { $, $$, emit, listen, on, remembered } from "./dom.js";
import { showTab } from "./drawer.js";

const stored = remembered("localStorage", "comforts");
const comforts = { sound: true, keys: true, ...stored.get({}) };

on("change", "[data-comfort]", (box) => stored.set(Object.assign(comforts, { [box.dataset.comfort]: box.checked })));
listen("drawn", (panel) => $$("[data-comfort]", panel).forEach((box) => { box.checked = comforts[box.dataset.comfort]; }));

// The call

const title = document.title;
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

listen("drawn", () => {
  const wanted = Boolean($(".waiting.you, .figure.mine.current"));
  if (wanted === called) return;
  called = wanted;
  document.title = wanted ? `● Waiting for you · ${title}` : title;
  icon.href = wanted ? plainIcon.replace("logo.svg", "logo-waiting.svg") : plainIcon;
  if (wanted && document.hidden && comforts.sound && audio) chime();
});

// Shortcuts. Most press a button that is on the page, so they do only what this seat may do.

const press = (selector) => () => $(selector)?.click();

function chat(start) {
  const box = $("#chat input");
  if (!box.offsetParent) showTab("log");
  box.value ||= start;
  box.focus();
}

const KEYS = {
  "/": () => chat("/"),
  c: () => chat(""),
  a: press('.dock [data-aims]:not([aria-pressed="true"])'),
  r: press(".dock .roll-row .primary"),
  n: press('[data-command*="turns.next"]'),
  u: press('.bar [data-command*="undo"]'),
  f: press('.panel-scene [data-open^="panel/shelf"]'),
  s: press('#menu [data-open="panel/nights/"]'),
  i: press('#menu [data-open="invite/"]'),
  "?": () => emit("open", "panel/comforts/"),
};

function choose(number) {
  const choices = $$(".open-roll.yours > .choice-group button:not([data-step])");
  choices[number - 1]?.click();
}

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("textarea, select, dialog, input:not([type=radio], [type=checkbox]), [role=application]");
  if (!comforts.keys || typing || event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = /^[1-9]$/.test(event.key) ? () => choose(Number(event.key)) : KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
