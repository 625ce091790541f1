// The long list of Distinctions closes with the third pick, which would leave the reader far down the sheet.

import { $, listen, on } from "../../js/dom.js";

let picking = false;

on("click", "#picker-open [data-edit]", () => (picking = true));
listen("drawn", () => {
  if (!picking || $("#picker-open")) return;
  picking = false;
  ($("#distinctions [id^=edit-][open]") ?? $("#distinctions"))?.scrollIntoView();
});
