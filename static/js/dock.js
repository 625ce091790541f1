// The dock holds the game's pool builder. It comes over the table's socket, and so do its odds.

import { $, $$, emit, listen, on, remembered, toast } from "./dom.js";
import { phone, showTab } from "./drawer.js";
import { morph } from "./morph.js";
import { isStale } from "./panels.js";
import { expectPreview } from "./preview.js";
import { signal } from "./socket.js";
import { parse } from "./viewer.js";

/**
 * @typedef {object} Request
 * @property {number} ask its number, which the answer repeats
 * @property {string} query
 * @property {boolean} fresh it replaces the dock, where an update would keep what was picked
 * @property {boolean} [stale] the table changed while it was on its way
 * @property {(() => void)[]} waiting
 */

export const dock = $(".dock");
export const dockQuery = () => new URLSearchParams(dock.firstElementChild?.dataset.url?.split("?")[1]);

const lastTarget = remembered("sessionStorage", `aim ${location.pathname}`);
const likesOptions = remembered("sessionStorage", `options ${location.pathname}`);

let asks = 0;
/** @type {Request | null} */
let request = null;
/** @type {Element | null} the pool that is on its way, until another is asked for */
let rolling = null;

function sendRequest() {
  if (request) signal({ type: "dock", ask: request.ask, query: request.query, preview: request.fresh });
}

/**
 * @param {URLSearchParams} query
 * @param {boolean} fresh
 * @returns {Promise<void>}
 */
function fetchDock(query, fresh) {
  asks += 1;
  return new Promise((resolve) => {
    request = { ask: asks, query: String(query), fresh, waiting: [...(request?.waiting ?? []), resolve] };
    sendRequest();
  });
}

/**
 * Resolves once the dock shows it.
 * @param {string | URLSearchParams} query
 */
export function showDock(query) {
  const params = new URLSearchParams(query);
  if (lastTarget.get() && !params.has("aim")) params.set("aim", lastTarget.get());
  rolling = null;
  dock.ariaBusy = "true";
  return fetchDock(params, true);
}

/**
 * Hold the dock to this move, or with none let it follow the table again. What was picked stays.
 * @param {string | null} move
 */
export function holdDock(move) {
  const query = dockQuery();
  if (query.get("move") === move) return;
  if (move) query.set("move", move);
  else query.delete("move");
  fetchDock(query, false);
}

/** Show or hide the rest of the open pool. */
export function unfoldPool(open = true) {
  dock.classList.toggle("unfolded", open);
  for (const button of $$("[data-unfold-pool]", dock)) button.ariaExpanded = String(open);
}

/** @param {Element} panel */
function replace(panel) {
  const focused = dock.contains(document.activeElement) ? document.activeElement : null;
  dock.style.removeProperty("--held-height");
  dock.replaceChildren(panel);
  unfoldPool(
    Boolean($("[data-unfolded]", dock) || ($(".move[aria-pressed=true]", dock) && likesOptions.get())),
  );
  if (focused) (document.getElementById(focused.id) ?? dock).focus({ preventScroll: true });
  emit("drawn", panel);
}

/**
 * The options keep their height, so that a new chip moves none of the others.
 * @param {Element} panel
 */
function update(panel) {
  const height = $(".pool-more", dock)?.offsetHeight;
  if (height) dock.style.setProperty("--held-height", `${height}px`);
  morph(dock.firstElementChild, panel);
  unfoldPool(dock.classList.contains("unfolded"));
}

listen("dock", (/** @type {{ask: number, html: string, previewing: object | null}} */ frame) => {
  if (frame.ask !== request?.ask) return;
  const { fresh, stale, waiting } = request;
  request = null;
  dock.ariaBusy = null;
  if (frame.previewing) expectPreview(frame.previewing, `dock ${frame.ask}`);
  (fresh ? replace : update)(parse(frame.html));
  for (const resolve of waiting) resolve();
  // Drawing it may have asked for another, which is newer than whatever made this one stale.
  if (stale && !request) fetchDock(dockQuery(), false);
});
listen("changed", (/** @type {string[]} */ changed) => {
  if (request) request.stale = true;
  else if (isStale(dock, changed)) fetchDock(dockQuery(), false);
});
listen("up", sendRequest);
dock.addEventListener("click", () => dock.style.removeProperty("--held-height"));

on("click", "[data-dock]", (button) => {
  if (phone.matches) showTab("table");
  showDock(button.dataset.dock);
});
on("change", "[data-dock-figure]", (select) => {
  const query = dockQuery();
  query.set("figure", select.value);
  showDock(query);
});
on("click", "[data-unfold-pool]", (button) => {
  unfoldPool(button.ariaExpanded !== "true");
  if (!$("[data-unfolded]", dock)) likesOptions.set(button.ariaExpanded === "true");
});
// A browser cannot point at a wrong field that is folded away.
dock.addEventListener(
  "invalid",
  (/** @type {Event} */ { target }) => $(".pool-more", dock)?.contains(target) && unfoldPool(),
  true,
);

listen("sending", (element) => {
  if (!("folds" in element.dataset)) return;
  rolling = element;
  const target = element.elements?.target?.value;
  if (target && $("[data-aims][aria-pressed=true]", dock)) lastTarget.set(target);
});
listen("sent", ({ element }) => {
  if (element !== rolling) return;
  const query = dockQuery();
  for (const name of ["move", "aim"]) query.delete(name);
  showDock(query);
});

/**
 * @param {HTMLInputElement} input
 * @param {boolean} [checked]
 */
export function tick(input, checked) {
  input.checked = Boolean(checked);
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Pick the input or option with this name and value, in the dock or on an open roll. False if there is none.
 * @param {string | undefined} name
 * @param {string} value
 */
export function pick(name, value) {
  const choices = [...$$("input, form option", dock), ...$$(".open-roll input")];
  const controlOf = (/** @type {any} */ choice) => choice.closest("select") ?? choice;
  const choice = choices.find((each) => each.value === value && (!name || controlOf(each).name === name));
  if (!choice) return false;
  if (choice instanceof HTMLOptionElement) choice.selected = true;
  tick(controlOf(choice), choice.type === "radio" || !choice.checked);
  return true;
}

/**
 * Pick a figure as the target, opening the game's usual attack if no open pool takes one.
 * @param {string} figure
 * @param {string} [attacker] another figure than the dock's is to attack
 */
export async function aimAt(figure, attacker) {
  const aims = $("[data-aims]", dock);
  if (aims && (attacker || !$("[name=target]", dock))) {
    const query = new URLSearchParams(aims.dataset.dock);
    if (aims.dataset.aims) query.set("move", aims.dataset.aims);
    if (attacker) query.set("figure", attacker);
    query.set("aim", figure);
    await showDock(query);
  }
  pick("target", figure);
  emit("aim", figure);
  if (attacker) emit("attack", { attacker, target: figure });
}

on("click", "[data-target]", (button) => aimAt(button.dataset.target));
on("click", "[data-pick]", ({ dataset }) => {
  if (!pick(dataset.pickName, dataset.pick)) toast("That fits no pool that you have open.");
});

if (location.hash.startsWith("#dock=")) {
  const query = new URLSearchParams(location.hash.slice("#dock=".length));
  const picks = query.getAll("pick");
  query.delete("pick");
  showDock(query).then(() => {
    for (const value of picks) pick("", value);
  });
  history.replaceState(null, "", location.pathname);
}
