// One tap, one deed. For a moment after a tap its spot is covered, so that the second half of a double tap
// reaches nothing, whatever has come to lie there. So is a button that an update has put in another's place.

import { remembered } from "./dom.js";

/** @typedef {{ left: number, top: number, width: number, height: number }} Box */

const MOMENT = 400; // ms
const CONTROLS = "button, a.button, [role=button], form[data-auto] :is([type=checkbox], [type=radio])";
const REPEATS = "[data-repeats], .stepper, [data-step], [data-zoom], [data-tray], [data-tray-add]";
const DEEDS = "button[data-command], form[data-command] button, [data-edit], [data-deed]";

/** @type {Map<HTMLElement, Box>} */
const covers = new Map();
const lastTap = remembered("sessionStorage", "last tap");
/** @type {{ spot: Box, target: Element, at: number } | null} */
let tap = null;
let ignoring = false;

/**
 * @param {Box} box
 * @param {number} time
 */
function cover({ left, top, width, height }, time = MOMENT) {
  const shield = document.createElement("div");
  shield.className = "tap-cover";
  for (const [name, pixels] of Object.entries({ left, top, width, height })) {
    shield.style.setProperty(name, `${pixels}px`);
  }
  covers.set(document.body.appendChild(shield), { left, top, width, height });
  setTimeout(() => lift(shield), time);
}

/** @param {HTMLElement} shield */
function lift(shield) {
  covers.delete(shield);
  shield.remove();
}

/** @param {MouseEvent} event */
function isCovered({ clientX: x, clientY: y }) {
  return [...covers.values()].some(
    ({ left, top, width, height }) => x >= left && x <= left + width && y >= top && y <= top + height,
  );
}

/** Cover the tap that is being handled. Buttons need no call: this is for the likes of a board's squares. */
export function coverTap() {
  if (!tap || Date.now() - tap.at > MOMENT || tap.target.closest(REPEATS)) return;
  cover(tap.spot);
  lastTap.set({ spot: tap.spot, until: Date.now() + MOMENT }); // for the next page, if it comes that fast
  tap = null;
}

/** @param {HTMLElement} control */
function meaningOf(control) {
  const { command, edit, deed } = control.dataset;
  return command ?? edit ?? deed ?? control.closest("form")?.dataset.command;
}

/**
 * Make a change inside `root`, and cover each place where one deed's button gives way to another's.
 * @param {Element} root
 * @param {() => void} change
 */
export function guardTaps(root, change) {
  const buttons = () =>
    /** @type {HTMLElement[]} */ ([...root.querySelectorAll(DEEDS)])
      .filter((button) => !button.closest(REPEATS))
      .map((button) => ({ button, box: button.getBoundingClientRect(), meaning: meaningOf(button) }))
      .filter(({ box }) => box.width > 0 && box.bottom > 0 && box.top < innerHeight);
  const before = buttons();
  change();
  if (!before.length) return;
  for (const now of buttons()) {
    for (const old of before) {
      const shared = old.meaning !== now.meaning && overlap(old.box, now.box);
      if (shared && isOnTop(now.button, shared)) cover(shared);
    }
  }
}

/**
 * @param {DOMRect} a
 * @param {DOMRect} b
 */
function overlap(a, b) {
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - left, Math.min(a.bottom, b.bottom) - top];
  return width > 0 && height > 0 ? { left, top, width, height } : null;
}

/**
 * @param {Element} button
 * @param {Box} box
 */
function isOnTop(button, { left, top, width, height }) {
  const stack = document.elementsFromPoint(left + width / 2, top + height / 2);
  return button.contains(stack.find((element) => !element.matches(".tap-cover")) ?? null);
}

// The place decides, and not the target, because a dialog lies above every cover.
addEventListener(
  "pointerup",
  (event) => {
    const reach = event.pointerType === "mouse" ? 8 : 24;
    const spot = { left: event.x - reach, top: event.y - reach, width: 2 * reach, height: 2 * reach };
    ignoring = isCovered(event);
    tap =
      ignoring || !(event.target instanceof Element) ? null : { spot, target: event.target, at: Date.now() };
  },
  true,
);

addEventListener(
  "click",
  (event) => {
    if (!event.isTrusted) return;
    if (ignoring && event.detail) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.target instanceof Element && event.target.closest(CONTROLS)) coverTap();
  },
  true,
);

// An ignored tap leaves the focus where the first one put it.
addEventListener(
  "mousedown",
  (event) => covers.has(/** @type {HTMLElement} */ (event.target)) && event.preventDefault(),
);

// Whoever types or scrolls has moved on, and their next tap is meant.
for (const type of ["keydown", "beforeinput", "wheel"]) {
  const movedOn = () => {
    [tap, ignoring] = [null, false];
    for (const shield of covers.keys()) lift(shield);
  };
  addEventListener(type, movedOn, { capture: true, passive: true });
}

const { spot, until = 0 } = lastTap.get({});
if (until > Date.now()) cover(spot, Math.min(MOMENT, until - Date.now()));
