// The drawer that sheets and pages open in, the menu, and a phone's tabs.

import "./copying.js";
import { $, $$, emit, listen, on } from "./dom.js";
import { clear, show } from "./panels.js";
import { me } from "./viewer.js";

const drawer = $("#drawer");
const page = $("#drawer-page");
let opener;

export function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const button of $$(".tabs [data-show]")) button.ariaCurrent = button.dataset.show === tab ? "true" : null;
  emit("tab", tab);
}

async function open(url) {
  if (!drawer.contains(document.activeElement)) opener = document.activeElement;
  $("#menu").open = false;
  if (!(await show(page, url, true))) return;
  drawer.hidden = false;
  showTab("sheet");
  page.scrollTop = 0;
  drawer.focus();
  const anchor = url.split("#")[1];
  if (anchor) document.getElementById(anchor)?.scrollIntoView();
}

function close() {
  if (drawer.contains(document.activeElement)) {
    document.activeElement.blur(); // a field saves as it loses focus
    (opener?.checkVisibility?.() ? opener : $("#stage")).focus({ preventScroll: true });
  }
  drawer.hidden = true;
  clear(page);
  showTab("table");
}

on("click", "[data-open]", (button) => open(button.dataset.open));
on("click", "[data-close]", close);
listen("open", open);
listen("close", close);
// On a phone the way to a sheet lies below the scene, which is what its new owner wants next.
listen("sent", ({ command }) => { if (command.type === "sheet.create" && !me.isGm) $(".play").scrollTop = 0; });

on("click", "[data-show]", ({ dataset }) => {
  if (dataset.show === "sheet" && !$(".sheet", page)) open("panel/sheet/");
  else if (dataset.show === "table") close();
  else showTab(dataset.show);
});

on("click", ".waiting", () => ($(".open-roll.yours .choice-group") ?? $(".open-roll:not(.offer)"))?.scrollIntoView({ block: "nearest" }));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || $("dialog[open]")) return;
  if ($("#menu").open) {
    $("#menu").open = false;
    $("#menu summary").focus();
  } else if (!drawer.hidden) close();
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#menu")) $("#menu").open = false;
});

// What somebody who has just arrived wants first.
const first = { "#invite": "invite/", "#sheet": "panel/sheet/" }[location.hash];
if (first) {
  history.replaceState(null, "", location.pathname);
  open(first);
}
