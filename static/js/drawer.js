// The side pane, which shows the log or a page, and the menu that opens pages. htmx loads them.

import { $, $$, emit, listen, on, remembered, toast } from "./dom.js";
import { loadLaterScripts } from "./later.js";
import { morph } from "./morph.js";
import { isStale } from "./panels.js";
import { fit, me } from "./viewer.js";

/** @typedef {"table" | "log" | "sheet"} Tab what the pane shows; with "table" it is folded away */

const drawer = $("#drawer");
const page = $("#drawer-page");
const menu = $("#menu");
const keepsLog = remembered("localStorage", "log beside the stage");
const roomy = matchMedia("(min-width: 1360px)"); // as in pane.css
export const phone = matchMedia("(max-width: 899px)");

/** @type {HTMLElement | null} */
let opener = null;
/** @type {{url: string, unasked: boolean, stale?: boolean} | null} the page that is on its way */
let opening = null;

/** @returns {Tab} */
const restingTab = () => (!phone.matches && keepsLog.get(roomy.matches) ? "log" : "table");

/**
 * @param {Tab} tab
 * @param {boolean} unasked somebody else opened it, so it floats and leaves the stage its size
 */
export function showTab(tab, unasked = false) {
  const { dataset } = document.body;
  if (unasked) dataset.floatsOver ??= dataset.tab;
  else delete dataset.floatsOver;
  dataset.tab = tab;
  drawer.hidden = tab !== "sheet";
  for (const button of $$(".tabs [data-show]"))
    button.ariaCurrent = button.dataset.show === tab ? "true" : null;
  emit("tab", tab);
}

/**
 * @param {string} url
 * @param {"innerHTML" | "morph"} swap
 */
const load = (url, swap) => htmx.ajax("GET", url, { source: page, target: page, swap }).catch(() => {});

htmx.defineExtension("morph", {
  handleSwap(swap, target, fragment) {
    if (swap !== "morph") return false;
    const [old, panel] = [target.firstElementChild, fit(fragment).firstElementChild];
    if (old && panel) morph(old, panel);
    return [];
  },
});

/** @param {string} url */
async function open(url, unasked = false) {
  if (!drawer.contains(document.activeElement)) opener = /** @type {HTMLElement} */ (document.activeElement);
  menu.open = false;
  const request = { url, unasked };
  opening = request;
  page.ariaBusy = "true";
  await loadLaterScripts();
  if (opening === request) await load(url, "innerHTML");
  if (opening === request) toast("The server cannot be reached. Try again in a moment.", "refusal");
  if (opening === request) opening = null;
  if (!opening) page.ariaBusy = null;
}

page.addEventListener("htmx:afterSwap", () => {
  if (!opening) return;
  const { url, unasked, stale } = opening;
  opening = null;
  showTab("sheet", unasked);
  emit("drawn", fit(page).firstElementChild);
  page.scrollTop = 0;
  drawer.focus({ preventScroll: true });
  document.getElementById(url.split("#")[1] ?? "")?.scrollIntoView();
  if (stale) setTimeout(refresh);
});

function refresh() {
  const url = page.firstElementChild?.dataset.url;
  if (url && !opening) load(url, "morph");
}

listen("changed", (/** @type {string[]} */ changed) => {
  if (opening) opening.stale = true;
  else if (isStale(page, changed)) refresh();
});

document.addEventListener("htmx:configRequest", (event) => {
  if (me.viewAs) /** @type {CustomEvent} */ (event).detail.parameters.as = me.viewAs;
});

function close() {
  if (drawer.contains(document.activeElement)) {
    /** @type {HTMLElement} */ (document.activeElement).blur(); // a field saves as it loses focus
    (opener?.getClientRects().length ? opener : $("#stage")).focus({ preventScroll: true });
  }
  // An update that is on its way must not fill the page again, but a new page may.
  if (!opening) htmx.trigger(page, "htmx:abort");
  page.replaceChildren();
  showTab(restingTab());
}

/** @param {Tab} tab */
function choose(tab) {
  const showing = document.body.dataset.tab;
  if (tab === "table") {
    if (phone.matches) close();
  } else if (tab === "log") {
    if (!phone.matches) keepsLog.set(showing !== "log");
    showTab(showing === "log" && !phone.matches ? "table" : "log");
  } else if (!$(".sheet", page)) open("panel/sheet/");
  else if (showing === "sheet" && !phone.matches) close();
  else showTab("sheet");
}

on("click", "[data-open]", (button) => open(button.dataset.open));
on("click", "[data-close]", () => close());
on("click", "[data-show]", ({ dataset }) => choose(dataset.show));
listen("open", (url) => open(url));
listen("handed", (url) => open(url, true));
listen("sent", ({ command }) => command.type === "chat.edit" && showTab("log"));
listen("close", () => drawer.hidden || close());
phone.addEventListener("change", () => drawer.hidden && showTab(restingTab()));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || $("dialog[open], #figure-menu:not([hidden])")) return;
  if (menu.open) {
    menu.open = false;
    $("summary", menu).focus();
  } else if (!drawer.hidden) close();
});
document.addEventListener("click", ({ target }) => {
  if (!menu.contains(target)) menu.open = false;
});

showTab(restingTab());

// What somebody who has just arrived wants first.
const told = location.hash.match(/^#previously-(\d+)$/);
const first = new Map([
  ["#invite", "invite/"],
  ["#sheet", "panel/sheet/"],
  ["#scenes", "panel/scenes/"],
  [told?.[0], `panel/write-previously/?night=${told?.[1]}`],
]).get(location.hash);
if (first) {
  history.replaceState(null, "", location.pathname);
  open(first);
}
