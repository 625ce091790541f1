// The view for a TV: the table as a spectator sees it, with every control taken out.

import "./cast.js";
import "./dice-sound.js";
import "./map/follow.js";
import "./music.js";
import "./points.js";
import "./picture-retry.js";
import { $, $$, emit, listen, make } from "./dom.js";
import { showLatest } from "./latest.js";
import { morphPanels } from "./morph.js";
import { connect } from "./socket.js";
import { fit, parse } from "./viewer.js";

function still(root) {
  for (const button of $$("button:is(.name, .token, .clock, .waiting, [data-pick])", root)) {
    button.replaceWith(make("span", { className: `${button.className}${button.dataset.pick ? " button" : ""}` }, ...button.childNodes));
  }
  for (const control of $$("button, form, details, input, select, .map-tools, .map-options", root)) control.remove();
  return root;
}

listen("html", ({ parts }) => {
  const elements = parts.map(parse).map(still);
  morphPanels(elements);
  const lines = elements.filter((element) => element.matches(".line"));
  showLatest(lines);
  emit("lines", lines);
});

still(fit(document.body));
showLatest($$(".line", still(fit($("#lines").content))));
emit("drawn", document.body);
connect();
