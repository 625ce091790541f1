// The pool and its chance, before the roll.

import { commandOf } from "./commands.js";
import { $, $$, listen, make, on, post } from "./dom.js";
import { me } from "./viewer.js";

const previews = new WeakMap();

function preview(form) {
  if (!("preview" in form.dataset) || me.viewAs) return;
  clearTimeout(previews.get(form));
  const missing = $(":is(input, select):invalid", form);
  if (missing) {
    previews.delete(form);
    const group = missing.type === "radio" && missing.closest("fieldset")?.querySelector("legend");
    const hint = group ? `${group.textContent}: pick one.` : missing.validationMessage;
    $("output.preview", form)?.replaceChildren(make("p", { className: "muted" }, hint));
    return;
  }
  const timer = setTimeout(async () => {
    const response = form.isConnected && (await post("preview/", commandOf(form)).catch(() => null));
    const html = response?.ok ? await response.text() : "";
    if (previews.get(form) === timer) $("output.preview", form)?.replaceChildren(document.createRange().createContextualFragment(html));
  }, 80);
  previews.set(form, timer);
}

document.addEventListener("change", ({ target }) => target.form && preview(target.form));
on("input", "form[data-preview] [type=number]", (input) => preview(input.form));
listen("drawn", (root) => $$("form[data-preview]", root).forEach(preview));
listen("cleared", preview);
