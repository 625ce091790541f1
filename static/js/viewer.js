// HTML is drawn once for a whole audience. This fits it to the seat that is looking.
// Nothing secret depends on it: the server has already left out what this viewer may not see.

import { $$ } from "./dom.js";

const { seat, role, viewAs } = document.body.dataset;
export const me = { seat, role, viewAs, isGm: role === "gm" };

export function fit(root) {
  for (const element of $$("[data-for]", root)) {
    if (me.isGm || element.dataset.for === seat) delete element.dataset.for;
    else element.remove();
  }
  for (const element of $$("[data-not-for]", root)) if (me.isGm || element.dataset.notFor === seat) element.remove();
  for (const element of $$("[data-mine]", root)) element.classList.toggle("mine", element.dataset.mine === seat);
  if (viewAs) for (const link of $$("a[data-recap]", root)) link.search = `as=${viewAs}`;
  return root;
}

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return fit(template.content).firstElementChild;
}

/** A URL of this table, through the eyes of "view as" if that is on. */
export function asViewer(path) {
  const url = new URL(path, location.href);
  if (viewAs) url.searchParams.set("as", viewAs);
  return url;
}
