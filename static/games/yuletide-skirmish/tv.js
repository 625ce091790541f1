// The TV shows the board of the match that moved last.

import { $, $$, listen } from "../../js/dom.js";
import { html } from "../../js/elements.js";
import { me } from "../../js/viewer.js";
import { MatchView } from "./match.js";

/** @type {MatchView | undefined} */
let view;

function show() {
  const carrier = $("#panel-matches [data-match]");
  if (!carrier) return;
  const match = JSON.parse(carrier.dataset.match);
  if (!view || view.match.id !== match.id) {
    view = new MatchView(me);
    $("#ys-host").replaceChildren(view.root);
  }
  if (view.match?.state === match.state) return;
  view.show(match, html("div", {}, [...carrier.cloneNode(true).children]));
  for (const control of $$("button", view.root)) control.remove();
}

listen("drawn", (/** @type {Element} */ { id }) => id === "panel-matches" && show());
show();
