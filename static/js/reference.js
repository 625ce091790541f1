// The page that shows the API: finding by words, and opening what a link points at.

import { $, $$, on } from "./dom.js";

const entries = $$(".reference details");
const input = $("#find");

function find() {
  const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const entry of entries) {
    const text = $("summary", entry).textContent.toLowerCase();
    entry.hidden = !words.every((word) => text.includes(word));
  }
  $(".reference").classList.toggle("finding", words.length > 0);
  $("#nothing-found").hidden = entries.some((entry) => !entry.hidden);
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  input.value = "";
  find();
  if (target.matches("details")) target.open = true;
  target.scrollIntoView();
}

input.addEventListener("input", find);
on("click", ".reference a[href^='#']", (link) => reveal(link.hash));
find(); // for words typed before this script arrived
reveal(location.hash);
