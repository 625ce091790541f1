// Act where you look: tapping a portrait or a token opens what can be done with its figure.
// The menu shows each `<template data-about="FIGURE">` of the page, and follows them as they change.

import { aimAt, dock, pick } from "./dock.js";
import { $, $$, emit, listen, make, on } from "./dom.js";
import { morph } from "./morph.js";
import { fit, me } from "./viewer.js";

const GAP = 10;

const menu = $("#figure-menu");
/** @type {{figure: string, anchor: HTMLElement | SVGElement, shown: string} | null} */
let current = null;

/** @param {string} figure */
function contentFor(figure) {
  const parts = $$(`template[data-about="${figure}"]`).map((part) => part.content.cloneNode(true));
  const content = fit(make("div", {}, ...parts));
  // The figure's own part leads, wherever a game's lie in the page.
  const actions = $("footer", content);
  const header = $("header", content);
  while (header && content.firstChild !== header) content.insertBefore(content.firstChild, actions);
  const aim = $("[data-target]", content);
  if (aim) {
    aim.textContent = $("[data-aims]", dock)?.textContent.trim() ?? "Target";
    aim.ariaLabel = `${aim.textContent} ${aim.dataset.name}`;
    const offered = $$("[name=target] option, [name=target][type=radio], [data-aim]", dock);
    const refused = offered.length ? !offered.some(({ value }) => value === figure) : isActing(figure);
    if (refused || me.viewAs) aim.remove();
  }
  return header ? content : null;
}

/** @param {string} figure */
const isActing = (figure) =>
  ($("[data-dock-figure]", dock)?.value ?? $(".figure.mine")?.dataset.figure) === figure;

/**
 * Beside its anchor where there is room, else below or above it.
 * @param {Element} anchor
 */
function place(anchor) {
  const { left, right, top, bottom } = anchor.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const floor = Math.min(innerHeight, dock.offsetHeight ? dock.getBoundingClientRect().top : innerHeight);
  const beside = [right + GAP, left - GAP - width].find((x) => x >= 0 && x + width <= innerWidth);
  const x = beside ?? Math.min(left, innerWidth - width - GAP);
  const stacked = bottom + GAP + height <= floor || top - GAP < height ? bottom + GAP : top - GAP - height;
  const y = Math.max(GAP, Math.min(beside === undefined ? stacked : top, floor - height - GAP));
  menu.style.left = `${Math.max(0, x)}px`;
  menu.style.top = `${y}px`;
  menu.style.maxHeight = `${innerHeight - y - GAP}px`;
}

export function closeFigureMenu() {
  if (menu.contains(document.activeElement)) current?.anchor.focus({ preventScroll: true });
  current = null;
  menu.hidden = true;
  menu.replaceChildren();
}

/**
 * A tap on a figure. It becomes the target of an open pool, and a player's foe is aimed at straight away.
 * @param {string} figure
 * @param {HTMLElement | SVGElement} anchor
 */
export function actOn(figure, anchor) {
  const content = contentFor(figure);
  if (!content) return;
  if (me.role === "player" && !me.viewAs && $(`#cast #figure-${figure}:not(.mine)`)) aimAt(figure);
  else if (!pick("target", figure) && dock.classList.contains("unfolded")) emit("aim", figure);
  current = { figure, anchor, shown: content.innerHTML };
  menu.replaceChildren(content);
  menu.ariaLabel = $("h2", content).textContent;
  menu.hidden = false;
  menu.style.maxHeight = "";
  emit("drawn", content);
  place(anchor);
  menu.focus({ preventScroll: true });
}

listen("updated", () => {
  if (!current) return;
  const content = contentFor(current.figure);
  if (!content) closeFigureMenu();
  else if (content.innerHTML !== current.shown) {
    current.shown = content.innerHTML;
    morph(menu.firstElementChild, content);
  }
});

on("click", "[data-act-on]", (button) => {
  if (current?.anchor === button) closeFigureMenu();
  else actOn(button.dataset.actOn, button);
});
on("click", "#figure-menu :is([data-target], [data-open], [data-closes-menu])", () =>
  setTimeout(closeFigureMenu),
);
document.addEventListener("pointerdown", (event) => {
  const target = /** @type {Node} */ (event.target);
  if (current && !menu.contains(target) && !current.anchor.contains(target)) closeFigureMenu();
});
document.addEventListener("focusin", ({ target }) => {
  if (current && !menu.contains(target) && target !== current.anchor && $(":focus-visible"))
    closeFigureMenu();
});
// On the window, so that the side pane has seen it open and leaves this Escape alone.
window.addEventListener("keydown", ({ key }) => key === "Escape" && closeFigureMenu());

// The target of the open pool is marked wherever its portrait is.
function showTarget() {
  const aimed = $$(":is([name=target], [name=target] option, [data-aim]):checked", dock).map(
    ({ value }) => value,
  );
  for (const portrait of $$("[data-act-on]"))
    portrait.classList.toggle("aimed", aimed.includes(portrait.dataset.actOn));
  emit("aimed", aimed.filter(Boolean));
}

dock.addEventListener("change", showTarget);
listen("drawn", showTarget);
