// Drafts: what was typed and has not reached the server. They stay on this device, by seat or account.

import { remembered } from "./dom.js";

/**
 * @typedef {object} Draft
 * @property {any} value what was typed or picked
 * @property {any} [base] what the server held when it began
 */

const KEPT_FOR = 30 * 24 * 3600 * 1000;
const ANYBODY = "draft ";
const { seat, viewAs } = document.body.dataset;
const { account = "" } = document.documentElement.dataset;
const mine = seat ? `${ANYBODY}${location.pathname} ${seat} ` : `${ANYBODY}account ${account} `;

/** @param {string} prefix */
function storedUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((name) => name.startsWith(prefix));
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @returns {Draft | undefined}
 */
export const draft = (key) => (viewAs ? undefined : remembered("localStorage", mine + key).get());

/**
 * @param {string} key
 * @param {Draft} kept
 */
export function keep(key, kept) {
  if (!viewAs) remembered("localStorage", mine + key).set({ ...kept, at: Date.now() });
}

/** @param {string} key */
export function forget(key) {
  if (draft(key)) localStorage.removeItem(mine + key);
}

/**
 * The keys of this seat's or account's drafts that begin like this.
 * @param {string} start
 */
export const draftKeys = (start) =>
  viewAs ? [] : storedUnder(mine + start).map((name) => name.slice(mine.length));

export function forgetEverybodysDrafts() {
  for (const name of storedUnder(ANYBODY)) localStorage.removeItem(name);
}

for (const name of storedUnder(ANYBODY)) {
  if (Date.now() - remembered("localStorage", name).get({ at: 0 }).at > KEPT_FOR)
    localStorage.removeItem(name);
}
