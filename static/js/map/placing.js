// Putting new tokens on the map: the party below the middle of the view, and its foes above.

import { $$, emit, on } from "../dom.js";
import { tell } from "../socket.js";
import { middle } from "./camera.js";
import { map } from "./follow.js";
import { snap } from "./grid.js";

/** The free cell nearest to a point, with room for a name on either side if that can be had. */
function freeCell([x, y], taken) {
  const { size } = map.grid;
  const reach = 2 * Math.ceil(Math.sqrt(taken.length + 1));
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
  const far = ([across, down]) => Math.hypot(across, 3 * down); // rows first, because names hang below tokens
  const cells = offsets.flatMap((down) => offsets.map((across) => [across, down])).sort((p, q) => far(p) - far(q))
    .map(([across, down]) => snap(map.grid, [x + across * size, y + down * size]))
    .filter((cell) => cell[0] >= 0 && cell[1] >= 0 && cell[0] <= map.width && cell[1] <= map.height);
  const clearBy = (gap) => cells.find((cell) => taken.every((at) => Math.hypot(at[0] - cell[0], at[1] - cell[1]) > size * gap));
  return clearBy(1.8) ?? clearBy(0.7) ?? middle();
}

on("submit", "[data-place-tokens]", async (form, event) => {
  event.preventDefault();
  const picked = $$("[name=figure]:checked", form);
  if (!picked.length || !map) return emit("close");
  const [[x, y], places] = [middle(), {}];
  const taken = Object.values(map.tokens).map((token) => token.at);
  for (const { value, dataset } of picked) {
    places[value] = freeCell([x, y + ("foe" in dataset ? -1.5 : 1.5) * map.grid.size], taken);
    taken.push(places[value]);
  }
  const hidden = event.submitter?.value === "hidden" || null;
  if (await tell({ type: "token.place", map: map.id, places, hidden })) emit("close");
});
