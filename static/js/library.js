// The library's pages. A sheet saves itself, and is then drawn again so that its sums and lists keep up.

import "./library-portrait.js";
import "./paste.js";
import "./sheet.js";
import { $, emit, listen, on } from "./dom.js";
import { morph } from "./morph.js";

emit("drawn", document.body);

let saves = 0;

listen("saved", async () => {
  const mine = ++saves;
  const response = await fetch(location.href).catch(() => null);
  const html = response?.ok && (await response.text());
  if (!html || mine !== saves || !$("#library-sheet")) return;
  const page = new DOMParser().parseFromString(html, "text/html");
  document.title = page.title;
  morph($("#library-sheet"), $("#library-sheet", page));
});

on("submit", "form[data-ask]", (form, event) => confirm(form.dataset.ask) || event.preventDefault());
