// Real dice. The server names each handful that it needs; the command goes again with the faces so far.

import { $, listen, on, remembered, showRefusal } from "./dom.js";
import { draft, forget, keep } from "./draft-store.js";
import { sendWords } from "./sending-words.js";
import { newId } from "./socket.js";
import { coverTap } from "./taps.js";

/**
 * @typedef {{ code?: string, message: string, sides: number[], title?: string }} Refusal
 * @typedef {{ command: object, words: Record<string, string>, id: string, faces: number[] }} Throw
 */

const PUT_DOWN = "real dice";
const wanted = remembered("localStorage", `real dice ${location.pathname}`);

/**
 * Like `send`, but resolves with nothing if the player puts the dice down.
 * @param {object} command
 * @param {Record<string, string>} words the drafts that it carries, by key
 */
export function sendWithDice(command, words = {}) {
  coverTap();
  if (!$("#real-dice")?.checked) return sendWords(command, words);
  const begun = draft(PUT_DOWN)?.value;
  const goesOn = JSON.stringify(begun?.command) === JSON.stringify(command);
  return roll(goesOn ? begun : { command, words, id: newId(), faces: [] });
}

/**
 * Resolves with the ack, or with the refusal that asks for more faces.
 * @param {Throw} thrown
 * @param {object} more
 * @returns {Promise<{ ack?: any, need?: Refusal }>}
 */
async function attempt({ command, words, id, faces }, more = {}) {
  try {
    return { ack: await sendWords({ ...command, id, faces, ...more }, words) };
  } catch (refusal) {
    const need = /** @type {Refusal} */ (refusal);
    if (need.code === "need_faces") return { need };
    throw refusal;
  }
}

/** @param {Throw} thrown */
async function roll(thrown) {
  let waits = false;
  try {
    for (;;) {
      const { ack, need } = await attempt(thrown);
      if (!need) return ack;
      if (thrown.faces.length) keep(PUT_DOWN, { value: thrown, base: need });
      const rolled = await ask(need);
      if (!rolled) break;
      thrown.faces = [...thrown.faces, ...rolled];
    }
    // What was rolled stands. The roll waits at the table if the rules can stop here, or else on this device.
    const { ack } = thrown.faces.length ? await attempt(thrown, { pause: true }) : { ack: undefined };
    waits = !ack;
    return ack;
  } finally {
    if (!waits && draft(PUT_DOWN)?.value.id === thrown.id) forget(PUT_DOWN);
    showWaiting();
  }
}

function showWaiting() {
  const [kept, note] = [draft(PUT_DOWN), $("#waiting-dice")];
  note.hidden = !kept;
  if (!kept) return;
  const title = titleOf(kept.base);
  $("p", note).textContent = `Half rolled: ${title}. Your faces are kept: ${kept.value.faces.join(", ")}.`;
}

/** @param {Refusal} need */
const titleOf = (need) => need.title || "Your roll";

/**
 * A phone's number pad has no space bar, so anything but a digit parts two faces.
 * @param {string} text
 * @param {number[]} sides
 */
function read(text, sides) {
  const single = sides.every((size) => size < 10);
  return (text.normalize("NFKC").match(single ? /\d/g : /\d+/g) ?? []).map(Number);
}

/**
 * @param {Refusal} need
 * @returns {Promise<number[] | null>}
 */
function ask(need) {
  const { message, sides } = need;
  const dialog = $("#real-dice-dialog");
  const input = $("input", dialog);
  const order =
    new Set(sides).size > 1 ? ` In this order: ${sides.map((size) => `d${size}`).join(", ")}.` : "";
  $("#real-dice-title").textContent = titleOf(need);
  $("#real-dice-ask").textContent = message + order;
  $("[data-next-die]", dialog).hidden = sides.length < 2 || sides.every((size) => size < 10);
  input.value = "";
  dialog.returnValue = "";
  input.oninput = () => {
    const faces = read(input.value, sides);
    const wrong = faces.findIndex((face, n) => face < 1 || face > sides[n]);
    const count =
      faces.length === sides.length ? "" : `Give ${sides.length} of them; that is ${faces.length}.`;
    input.setCustomValidity(wrong >= 0 ? `A d${sides[wrong]} cannot show ${faces[wrong]}.` : count);
  };
  $("#waiting-dice").hidden = true;
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? read(input.value, sides) : null);
  });
}

on("click", "[data-next-die]", () => {
  const input = $("#real-dice-dialog input");
  input.value = `${input.value.trimEnd()} `;
  input.focus();
});

on("click", "#waiting-dice [data-go-on]", () => {
  const kept = draft(PUT_DOWN);
  if (kept) roll(kept.value).catch(showRefusal);
  else showWaiting();
});
on("click", "#waiting-dice [data-give-up]", () => {
  forget(PUT_DOWN);
  showWaiting();
});

on("change", "#real-dice", (/** @type {HTMLInputElement} */ box) => wanted.set(box.checked));
listen("drawn", () => {
  const box = $("#real-dice");
  if (box) box.checked = wanted.get(box.checked);
});
showWaiting();
