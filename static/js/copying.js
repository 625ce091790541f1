// A `data-copy` button copies the input of its `.share`.

import { $, on, toast } from "./dom.js";

// Plain http has no navigator.clipboard, and the older way works everywhere.
on("click", "[data-copy]", (button) => {
  $("input", button.closest(".share")).select();
  toast(document.execCommand("copy") ? "Copied." : "It is selected: copy it from there.");
});
