// The pages for importing a campaign and for tokens. They all work without this.

import "./copying.js";
import { $, on } from "./dom.js";

// A file that is too large is refused before it is sent.
on("change", "[data-most-mb] [type=file]", (input) => {
  const most = Number(input.form.dataset.mostMb);
  const mb = (input.files[0]?.size ?? 0) / 2 ** 20;
  input.setCustomValidity(mb > most ? `An archive may be at most ${most} MB, and that one is ${Math.ceil(mb)} MB.` : "");
  input.reportValidity();
});

function sending(form, is) {
  $("button", form).disabled = is; // a second tap would import it twice
  $("[data-while-sending]", form).textContent = is ? "Importing. A campaign with many pictures takes a minute or two." : "";
}

on("submit", "[data-most-mb]", (form) => sending(form, true));
window.addEventListener("pageshow", () => $("[data-most-mb]") && sending($("[data-most-mb]"), false));
