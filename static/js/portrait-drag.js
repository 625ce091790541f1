// Dropping one portrait on another readies the attack.

import { aimAt } from "./dock.js";
import { $, on } from "./dom.js";
import { closeFigureMenu } from "./figure-menu.js";
import { me } from "./viewer.js";

const SLOP = 8; // a pointer that strays less than this has tapped

/** @param {PointerEvent} event */
function figureUnder({ clientX, clientY }) {
  const holder = document.elementFromPoint(clientX, clientY)?.closest(".figure, .heroes li");
  return /** @type {HTMLElement | null | undefined} */ (holder?.querySelector("[data-act-on]"));
}

on("pointerdown", "[data-act-on]", (portrait, /** @type {PointerEvent} */ start) => {
  const attacker = portrait.dataset.actOn;
  if (start.button || me.viewAs || !(me.isGm || $(`#figure-${attacker}.mine`))) return;
  const dragging = new AbortController();
  const during = { signal: dragging.signal };
  /** @type {HTMLElement | undefined} */
  let carried;

  /** @param {PointerEvent} event */
  function move(event) {
    if (!carried && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLOP) return;
    if (!carried) {
      closeFigureMenu();
      carried = /** @type {HTMLElement} */ (portrait.cloneNode(true));
      carried.removeAttribute("data-act-on");
      carried.classList.add("carried");
      document.body.append(carried);
    }
    carried.style.translate = `${event.clientX}px ${event.clientY}px`;
    $(".token.under")?.classList.remove("under");
    figureUnder(event)?.classList.add("under");
  }

  /** @param {PointerEvent} event */
  function end(event) {
    dragging.abort();
    carried?.remove();
    $(".token.under")?.classList.remove("under");
    const victim = carried && event.type === "pointerup" && figureUnder(event)?.dataset.actOn;
    if (victim && victim !== attacker) aimAt(victim, attacker);
  }

  document.addEventListener("pointermove", move, during);
  document.addEventListener("pointerup", end, during);
  document.addEventListener("pointercancel", end, during);
});
