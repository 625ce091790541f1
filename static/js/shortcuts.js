// Shortcuts. Most press a button that is on the page, so they do only what this seat may do.

import { comforts } from "./comforts.js";
import { $, $$, emit } from "./dom.js";
import { showTab } from "./drawer.js";

const press = (selector) => () => $(selector)?.click();

function chat(start) {
  const box = $("#chat textarea");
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
  u: press("#undo"),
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
  if ((event.ctrlKey || event.metaKey) && event.key === "k") {
    event.preventDefault();
    emit("open", "search/");
  }
  const typing = event.target.closest("textarea, select, dialog, input:not([type=radio], [type=checkbox]), [role=application]");
  if (!comforts.keys || typing || event.defaultPrevented || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = /^[1-9]$/.test(event.key) ? () => choose(Number(event.key)) : KEYS[event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});
