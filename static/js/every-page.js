// What every page gets: one deed for one tap, and no drafts left behind on logging out.

import "./taps.js";
import { csrfToken, make, on, remembered } from "./dom.js";
import { forgetEverybodysDrafts } from "./draft-store.js";

const PATIENCE = 10_000; // ms; after this a form may be sent again, in case its first try was stopped

/** @type {WeakMap<EventTarget, number>} */
let sentAt = new WeakMap();

// On the window, so that it comes after any listener that cancels the sending.
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (Date.now() - (sentAt.get(form) ?? 0) < PATIENCE) event.preventDefault();
  else sentAt.set(form, Date.now());
  renewToken(form);
});

/**
 * Logging in from another tab replaces the token. The old one still tells this drawing of the form from others.
 * @param {HTMLFormElement} form
 */
function renewToken(form) {
  const token = form.csrfmiddlewaretoken;
  if (!token || !csrfToken()) return;
  if (!form["drawn-with"])
    form.append(make("input", { type: "hidden", name: "drawn-with", value: token.value }));
  token.value = csrfToken();
}

addEventListener("pageshow", () => {
  sentAt = new WeakMap();
});

// The next page knows whether the leaving went through: a wrong password must cost no draft.
const leaving = remembered("sessionStorage", "leaving");
on("submit", "form[data-logs-out]", () => leaving.set(true));
if (leaving.get(false) && !document.documentElement.dataset.account) forgetEverybodysDrafts();
leaving.set(false);

// Escape during an input method's composition is the input method's. Safari tells it only by the key code.
addEventListener(
  "keydown",
  (event) => {
    if (event.key === "Escape" && (event.isComposing || event.keyCode === 229))
      event.stopImmediatePropagation();
  },
  true,
);
