// Keeping panels current: pushed ones are morphed in, and fetched ones fetch themselves again.

import { $, $$, emit, listen, toast } from "./dom.js";
import { morph, morphPanels } from "./morph.js";
import { asViewer, parse } from "./viewer.js";

const newest = new WeakMap(); // by container: the request whose answer is still wanted

/** False if it failed, or if a newer request overtook it. */
async function load(container, url, fresh = false) {
  const request = { url, fresh: fresh || newest.get(container)?.fresh };
  newest.set(container, request);
  const response = await fetch(asViewer(url), { headers: { "HX-Request": "true" } }).catch(() => null);
  const html = response && response.status < 500 ? await response.text().catch(() => null) : null;
  if (newest.get(container) !== request) return false;
  newest.delete(container);
  if (!html) {
    if (request.fresh) toast("The server cannot be reached. Try again in a moment.", "refusal");
    return false;
  }
  const [panel, old] = [parse(html), container.firstElementChild];
  if (!request.fresh && old?.id === panel.id) {
    morph(old, panel);
  } else {
    container.replaceChildren(panel);
    emit("drawn", panel);
  }
  return true;
}

/** Fetch a panel into a container. With `fresh` it replaces what is there, rather than updating it. */
export async function show(container, url, fresh = false) {
  container.ariaBusy = "true";
  let shown = await load(container, url, fresh);
  while (!shown && newest.has(container)) {
    await new Promise((resolve) => setTimeout(resolve, 30));
    shown = !newest.has(container);
  }
  container.ariaBusy = null;
  return shown;
}

/** Empty a container. An update that is on its way must not fill it again, but a new page may. */
export function clear(container) {
  if (!newest.get(container)?.fresh) newest.delete(container);
  container.replaceChildren();
}

function refresh(changed) {
  for (const container of [$("#drawer-page"), $(".dock")]) {
    const { url, watch = "" } = container.firstElementChild?.dataset ?? {};
    const pending = newest.get(container);
    const stale = changed.includes("*") || watch.split(" ").some((name) => changed.includes(name));
    if (pending ? changed.some((name) => name !== "lines") : url && stale) load(container, pending?.url ?? url);
  }
}

listen("html", ({ parts, changed = [] }) => {
  const elements = parts.map(parse);
  morphPanels(elements);
  const lines = elements.filter((element) => element.matches(".line"));
  if (lines.length) emit("lines", lines);
  refresh(lines.some((line) => line.dataset.topic === "table") ? [...changed, "lines"] : changed);
});

// Who is connected.

let present = [];

function showPresence() {
  for (const seat of $$("[data-presence]")) {
    const online = present.includes(seat.dataset.presence);
    seat.classList.toggle("online", online);
    $(".state", seat).textContent = online ? ", connected" : ", not connected";
  }
}

listen("presence", (frame) => { present = frame.seats; showPresence(); });
listen("down", () => { present = []; showPresence(); });
listen("drawn", (panel) => $("[data-presence]", panel) && showPresence());
