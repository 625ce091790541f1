// Offers stay open all scene, and would bury the rest of the stage. All but the newest fold away.

import { $, $$, listen, on } from "./dom.js";

function foldOffers() {
  const toggle = $("#earlier-offers");
  if (!toggle) return;
  const open = toggle.ariaExpanded === "true";
  const offers = $$(".open-roll.offer:has(> .choice-group)");
  const earlier = offers.slice(1).filter((offer) => !offer.matches(":hover, :has(details[open])")); // not one that is in use
  for (const offer of offers) offer.hidden = !open && earlier.includes(offer);
  toggle.hidden = !earlier.length;
  toggle.textContent = `${open ? "Hide" : "Show"} ${earlier.length} earlier offer${earlier.length === 1 ? "" : "s"}`;
  if (offers.length < 2) toggle.ariaExpanded = false;
}

on("click", "#earlier-offers", (toggle) => {
  toggle.ariaExpanded = toggle.ariaExpanded !== "true";
  foldOffers();
});
listen("drawn", foldOffers);

// A choice that is unfolded to be named is ready for typing.
on("click", ".choice-group summary", ({ parentElement: fold }) => {
  setTimeout(() => fold.open && $("input:not([type])", fold)?.focus());
});
