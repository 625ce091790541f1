// The chat box, whispers and the dice tray. The tray only writes notation into the box.

import { preview, unfold } from "./dice.js";
import { $, $$, listen, on, post, remembered } from "./dom.js";
import { draft, draftKeys, forget, keep } from "./draft-store.js";
import { keepTyped } from "./drafts.js";
import { showTab } from "./drawer.js";
import { sendWithDice } from "./real-dice.js";
import { resent } from "./sending-words.js";
import { newId } from "./socket.js";
import { speakerOf } from "./speakers.js";
import { me } from "./viewer.js";

const OPEN_ROLL = /^\s*\/(roll|r)(?=d[0-9%]|[^a-z]|$)/i;
const SECRET_ROLL = /^\s*\/(gmroll|gr)(?=d[0-9%]|[^a-z]|$)/i;
const WHISPER = /^\s*\/(whisper|w)(\s+|$)/i;
const MAY_ROLL = /^\s*(\/as .*)?\/(g?r|gmr)|\[\[/i;
const ON_ITS_WAY = "chat sent ";

const form = $("#chat");
const box = form.elements.text;
const error = $(".error", form);
const readers = $(".chat-readers", form);
const secret = $("#tray-secret");
const wasSecret = remembered("localStorage", `secret rolls ${location.pathname} ${me.seat}`);
const tray = { dice: new Map(), add: 0, written: "" };

/** The line as it will be sent: while "GM only" is ticked, a typed roll is secret too. */
const outgoing = () => (secret.checked ? box.value.replace(OPEN_ROLL, "/gmroll") : box.value);

/** @param {string} text */
function write(text) {
  box.value = text;
  keepTyped(box);
  showReaders();
}

let asking = 0;

/** Not for the tray's rolls: the tray would move under the finger. */
function showReading() {
  const text = MAY_ROLL.test(box.value) && box.value !== tray.written ? outgoing() : "";
  preview(text, write);
}

on("click", "[data-unfold-dice]", unfold);

/** The server says who will read a secret line, since it is the server that picks the listener. */
function showReaders() {
  showReading();
  clearTimeout(asking);
  const text = outgoing().slice(0, 400);
  if (!WHISPER.test(text) && !SECRET_ROLL.test(text)) return readers.replaceChildren();
  const timer = setTimeout(async () => {
    const response = await post("preview/", { type: "chat", text }).catch(() => null);
    const html = response?.ok ? await response.text().catch(() => "") : "";
    const { body } = new DOMParser().parseFromString(html, "text/html");
    if (asking === timer) readers.textContent = body.textContent?.trim();
  }, 80);
  asking = timer;
}

/**
 * Put a line that was not sent back in the box. If more has been typed meanwhile, it is shown below instead.
 * @param {string} key
 * @param {string} text
 * @param {string} why
 */
function giveBack(key, text, why = "") {
  error.textContent = box.value ? `${why} Not sent: ${text}` : why;
  error.hidden = !error.textContent;
  if (!box.value) write(text);
  forget(key);
}

form.addEventListener("submit", async (/** @type {Event} */ event) => {
  event.preventDefault();
  const [key, text] = [ON_ITS_WAY + newId(), outgoing()];
  if (!text.trim()) return;
  keep(key, { value: text });
  write("");
  asking = 0;
  error.hidden = true;
  try {
    if (!(await sendWithDice({ type: "chat", text, speaker: speakerOf(text) }, { [key]: text })))
      giveBack(key, text);
  } catch (refusal) {
    giveBack(key, text, /** @type {Error} */ (refusal).message);
  }
});

// Lines that never arrived, because their tab was closed while the connection was down.
const earlier = draftKeys(ON_ITS_WAY);
resent.then(() => {
  const lines = earlier.map((key) => draft(key)?.value).filter(Boolean);
  for (const key of earlier) forget(key);
  const last = box.value ? null : lines.pop();
  if (last) write(last);
  if (lines.length) giveBack("", lines.join(" · "));
});

// In a long post Enter starts a new line, as Shift+Enter always does.
box.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
  const sends = event.ctrlKey || event.metaKey || !(event.shiftKey || form.matches(".long"));
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229 || !sends) return;
  event.preventDefault();
  form.requestSubmit();
});

on("click", "#long-post", (/** @type {HTMLElement} */ button) => {
  const long = form.classList.toggle("long");
  button.ariaPressed = String(long);
  box.enterKeyHint = long ? "enter" : "send";
  box.focus();
});

box.addEventListener("input", showReaders);
listen("restored", (/** @type {Element} */ control) => control === box && showReaders());

/** What is in the box, less the start of a whisper to somebody else. */
function message() {
  if (!WHISPER.test(box.value)) return box.value === "/" ? "" : box.value;
  const rest = box.value.replace(WHISPER, "");
  /** @type {string[]} */
  const names = ["gm", ...$$("[data-whisper]").map((seat) => seat.dataset.whisper)];
  const starts = names.flatMap((name) => [`"${name}" `, `${name} `]).sort((a, b) => b.length - a.length);
  const start = starts.find((each) => `${rest} `.toLowerCase().startsWith(each.toLowerCase()));
  return rest.slice(start?.length);
}

on("click", "[data-whisper]", (/** @type {HTMLElement} */ { dataset }) => {
  // The quotes keep "Mary" apart from "Mary Ann" when the whisper starts with "Ann".
  write(`/w "${dataset.whisper}" ${message()}`);
  if (!form.checkVisibility?.()) showTab("log");
  box.focus();
});

on("click", "#tray-toggle", (/** @type {HTMLElement} */ button) => {
  $("#tray").hidden = !$("#tray").hidden;
  button.ariaExpanded = String(!$("#tray").hidden);
});

/** @param {() => void} change */
function writeTray(change) {
  if (box.value !== tray.written) Object.assign(tray, { dice: new Map(), add: 0 });
  change();
  const dice = [...tray.dice].map(([sides, count]) => `${count}d${sides}`).join(" + ");
  const add = tray.add ? ` ${tray.add > 0 ? "+" : "-"} ${Math.abs(tray.add)}` : "";
  if (!dice) return;
  // Words that were in the box wait until the roll has been sent.
  if (box.value !== tray.written && !OPEN_ROLL.test(box.value) && !SECRET_ROLL.test(box.value)) setAside();
  tray.written = `${secret.checked ? "/gmroll" : "/roll"} ${dice}${add}`;
  write(tray.written);
}

function setAside() {
  const [key, text] = [ON_ITS_WAY + newId(), box.value];
  if (text.trim().length < 2) return;
  keep(key, { value: text });
  form.addEventListener("submit", () => giveBack(key, text), { once: true });
}

on("click", "[data-tray]", (/** @type {HTMLElement} */ { dataset }) =>
  writeTray(() => tray.dice.set(dataset.tray, (tray.dice.get(dataset.tray) ?? 0) + 1)),
);
on("click", "[data-tray-add]", (/** @type {HTMLElement} */ { dataset }) =>
  writeTray(() => {
    tray.add += Number(dataset.trayAdd);
  }),
);

secret.checked = wasSecret.get(false);
secret.addEventListener("change", () => {
  const followsTray = box.value === tray.written;
  wasSecret.set(secret.checked);
  write(secret.checked ? outgoing() : box.value.replace(SECRET_ROLL, "/roll"));
  if (followsTray) tray.written = box.value;
});
