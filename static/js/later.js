// Scripts that a table can be read and played without. They are fetched once it is connected, or when a page
// is opened: a browser fetches six files at a time, and on a slow link each six cost a round trip.

import { listen, toast } from "./dom.js";

/** @type {Promise<unknown> | undefined} */
let loading;
/** @type {HTMLElement[] | null} the lines that have come since the page was drawn, until the scripts are here */
let missed = [];

/** Resolves once they have run, or have failed to. */
export function loadLaterScripts() {
  const { dataset } = document.body;
  loading ??= Promise.all((dataset.laterScripts?.match(/\S+/g) ?? []).map((url) => import(url))).then(() => {
    delete dataset.laterScripts;
    missed = null;
  }, failed);
  return loading;
}

// A browser does not ask twice for a module that failed.
function failed() {
  toast("Part of this page did not arrive. Reload it.", "refusal");
  listen("up", () => location.reload());
}

/**
 * For a later script: hear the log's new lines, and those that came before the script did.
 * @param {(lines: HTMLElement[]) => unknown} handler
 */
export function onLines(handler) {
  if (missed?.length) handler(missed);
  listen("lines", handler);
}

listen("lines", (/** @type {HTMLElement[]} */ lines) => missed?.push(...lines));
listen("up", loadLaterScripts);
listen("down", loadLaterScripts);
