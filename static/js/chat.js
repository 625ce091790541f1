// The chat box, whispers and the dice tray. The tray only writes notation into the box.

import { $, on } from "./dom.js";
import { showTab } from "./drawer.js";
import { sendWithDice } from "./real-dice.js";

const form = $("#chat");
const box = form.elements.text;
const error = $(".error", form);
const tray = { dice: new Map(), add: 0, written: "" };

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = box.value;
  if (!text.trim()) return;
  box.value = "";
  error.hidden = true;
  try {
    if (!(await sendWithDice({ type: "chat", text }))) box.value ||= text;
  } catch (refusal) {
    // If more has been typed meanwhile, the refused line is shown instead of being put back over it.
    error.textContent = box.value ? `${refusal.message} Not sent: ${text}` : refusal.message;
    error.hidden = false;
    box.value ||= text;
  }
});

on("click", "[data-whisper]", ({ dataset }) => {
  // The quotes keep "Mary" apart from "Mary Ann" when the whisper starts with "Ann".
  box.value = `/w "${dataset.whisper}" ${box.value.startsWith("/") ? "" : box.value}`;
  if (!form.checkVisibility?.()) showTab("log");
  box.focus();
});

on("click", "#tray-toggle", (button) => {
  $("#tray").hidden = !$("#tray").hidden;
  button.ariaExpanded = String(!$("#tray").hidden);
});

function writeTray(change) {
  if (box.value !== tray.written) Object.assign(tray, { dice: new Map(), add: 0 });
  change();
  const dice = [...tray.dice].map(([sides, count]) => `${count}d${sides}`).join(" + ");
  const add = tray.add ? ` ${tray.add > 0 ? "+" : "-"} ${Math.abs(tray.add)}` : "";
  if (dice) box.value = tray.written = `${$("#tray-secret").checked ? "/gmroll" : "/roll"} ${dice}${add}`;
}

on("click", "[data-tray]", ({ dataset }) => writeTray(() => tray.dice.set(dataset.tray, (tray.dice.get(dataset.tray) ?? 0) + 1)));
on("click", "[data-tray-add]", ({ dataset }) => writeTray(() => { tray.add += Number(dataset.trayAdd); }));
on("change", "#tray-secret", ({ checked }) => {
  const followsTray = box.value === tray.written;
  box.value = box.value.replace(/^\/(gmroll|roll|r)\b/i, checked ? "/gmroll" : "/roll");
  if (followsTray) tray.written = box.value;
});
