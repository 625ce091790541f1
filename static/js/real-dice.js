// Real dice. The server names each handful that it needs; the command goes again with the faces so far.

import { $, listen, on, remembered } from "./dom.js";
import { newId, send } from "./socket.js";

const wanted = remembered("localStorage", `real dice ${location.pathname}`);

/** Like `send`, but resolves with nothing if the player puts the dice down. */
export async function sendWithDice(command) {
  if (!$("#real-dice")?.checked) return send(command);
  const id = newId();
  let faces = [];
  for (;;) {
    try {
      return await send({ ...command, id, faces });
    } catch (refusal) {
      if (refusal.code !== "need_faces") throw refusal;
      const rolled = await ask(refusal);
      if (!rolled) return undefined;
      faces = [...faces, ...rolled];
    }
  }
}

function read(text, sides) {
  const single = sides.every((size) => size < 10);
  return (text.match(single ? /\d/g : /\d+/g) ?? []).map(Number);
}

function ask({ message, sides }) {
  const dialog = $("#real-dice-dialog");
  const input = $("input", dialog);
  const order = new Set(sides).size > 1 ? ` In this order: ${sides.map((size) => `d${size}`).join(", ")}.` : "";
  $("h2", dialog).textContent = message + order;
  input.value = dialog.returnValue = "";
  input.oninput = () => {
    const faces = read(input.value, sides);
    const wrong = faces.findIndex((face, n) => face < 1 || face > sides[n]);
    const count = faces.length === sides.length ? "" : `Give ${sides.length} of them; that is ${faces.length}.`;
    input.setCustomValidity(wrong >= 0 ? `A d${sides[wrong]} cannot show ${faces[wrong]}.` : count);
  };
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue ? read(input.value, sides) : null);
  });
}

on("change", "#real-dice", (box) => wanted.set(box.checked));
listen("drawn", () => {
  const box = $("#real-dice");
  if (box) box.checked = wanted.get(box.checked);
});
