// "Previously on…" opens by itself once a night. The server says whether this seat has had it.

import { emit, post } from "./dom.js";
import { onLines } from "./later.js";
import { me } from "./viewer.js";

async function greet() {
  if (me.isGm || me.viewAs) return;
  if (document.hidden) return document.addEventListener("visibilitychange", greet, { once: true });
  const answer = await post("greeting/", {}).catch(() => null);
  const opens = answer?.ok && (await answer.json()).opens;
  if (opens) emit("handed", opens);
}

onLines((lines) => lines.some((line) => "greets" in line.dataset) && greet());
if ("greets" in document.body.dataset) greet();
