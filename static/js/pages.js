// Handouts, the journal and notes, and what the safety card does to an open page.

import { commandOf } from "./commands.js";
import { $, emit, listen, make, on, toast } from "./dom.js";
import { tell } from "./socket.js";
import { onDropped, onFiles, upload } from "./uploads.js";
import { me } from "./viewer.js";

const read = (page) => emit("open", `panel/page/?page=${page}`);

async function attach(files) {
  const list = $("#page-pictures");
  for (const file of files) {
    const key = await upload(file, "page");
    if (!key) continue;
    const kept = make("input", { type: "checkbox", name: "pictures[]", value: key, defaultChecked: true });
    list.append(make("label", { className: "check" }, kept, make("img", { src: `pictures/${key}/`, alt: `Keep ${file.name}` })));
  }
}

onFiles("[data-attach]", attach);
onDropped(() => $("#page-pictures"), attach);
listen("sent", ({ element, ack }) => element.matches(".writing") && read(ack.page));

on("click", "[data-save-as-new]", async (button) => {
  const { title, text } = commandOf(button.form);
  const ack = button.form.reportValidity() && (await tell({ type: "page.create", book: button.dataset.saveAsNew, title, text }));
  if (ack) read(ack.page);
});

// A handout opens by itself, unless that would take away a page that somebody is working in.
listen("lines", (lines) => {
  const handed = lines.findLast((line) => line.dataset.type === "handout.shown");
  if (!handed || me.isGm) return;
  if ($("#drawer").hidden && !document.activeElement.matches("input, textarea")) emit("open", $("[data-open]", handed).dataset.open);
  else toast(`${handed.dataset.line} It is in the log.`);
});

listen("drawn", (panel) => {
  if (panel.id === "panel-safety" && $(".paused", panel) && $("#drawer #panel-page")) emit("close");
});
