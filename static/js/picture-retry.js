// A map, portrait or handout that fails to load is fetched again, less and less often.

import { listen } from "./dom.js";

const WAITS = [1, 2, 4, 8, 15, 30, 60]; // seconds; after the last, only a new connection tries again

/** @type {Map<Element, number>} each picture that has failed, and how often in a row */
const failures = new Map();

/** @param {Element} picture */
function fetchAgain(picture) {
  const name = picture instanceof HTMLImageElement ? "src" : "href";
  const address = picture.getAttribute(name);
  if (!picture.isConnected || !address) failures.delete(picture);
  else if (failures.has(picture)) picture.setAttribute(name, address);
}

// Neither event bubbles, so they are caught on their way down.
document.addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLImageElement || target instanceof SVGImageElement)) return;
    const count = failures.get(target) ?? 0;
    failures.set(target, count + 1);
    if (count < WAITS.length) setTimeout(fetchAgain, 1000 * WAITS[count], target);
  },
  true,
);
document.addEventListener("load", ({ target }) => target instanceof Element && failures.delete(target), true);

listen("up", () => {
  for (const picture of failures.keys()) fetchAgain(picture);
});
