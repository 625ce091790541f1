// "Previously on…" opens by itself once a night. The server says whether this seat has had it.

import { emit, listen, post } from "./dom.js";
import { me } from "./viewer.js";

async function greet() {
  if (me.isGm || me.viewAs) return;
  if (document.hidden) return document.addEventListener("visibilitychange", greet, { once: true });
  const answer = await post("greeting/", {}).catch(() => null);
  const opens = answer?.ok && (await answer.json()).opens;
  if (opens) emit("handed", opens);
}

listen(
  "lines",
  (/** @type {HTMLElement[]} */ lines) => lines.some((line) => "greets" in line.dataset) && greet(),
);
if ("greets" in document.body.dataset) greet();
