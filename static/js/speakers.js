// The chat box's picker of who speaks. The server remembers the choice.

import { $, listen, on } from "./dom.js";
import { isStale } from "./panels.js";
import { tell } from "./socket.js";
import { asViewer, parse } from "./viewer.js";

const picker = $("#speakers");
let stale = false;
let asked = 0;

/**
 * The speaker that the writer sees, unless /as may have picked another that is not shown yet.
 * @param {string} text
 */
export function speakerOf(text) {
  const speaker = stale ? undefined : $("select", picker).value;
  stale ||= /^\s*\/as\s/i.test(text);
  return speaker;
}

async function refresh() {
  if (!stale || document.body.dataset.tab !== "log") return;
  const number = ++asked;
  const answer = await fetch(asViewer("panel/speakers/")).catch(() => null);
  const panel = answer?.ok && parse(await answer.text());
  if (!panel || number !== asked) return;
  stale = false;
  $("select", picker).replaceChildren(...$("select", panel).options);
  $("select", picker).value = $("[selected]", picker)?.value ?? "me";
}

listen("changed", (changed) => {
  if (!isStale(picker, changed)) return;
  stale = true;
  refresh();
});
listen("tab", refresh);
on("change", "#speakers select", ({ value }) => tell({ type: "chat.speaker", speaker: value }));
