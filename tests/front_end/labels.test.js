import assert from "node:assert/strict";
import { test } from "node:test";
import { label } from "../../static/js/map/labels.js";

test("a long name takes two lines, and in a crowd the word that tells it apart", () => {
  assert.deepEqual(label("Old Mother Rime", "Rime", { across: 40, lines: 2 }), ["Old Mother", "Rime"]);
  assert.deepEqual(label("Old Mother Rime", "Rime", { across: 40, lines: 1 }), ["Old Mother Rime"]);
  assert.deepEqual(label("Old Mother Rime", "Rime", { across: 6, lines: 2 }), ["Rime"]);
});

test("however little room there is, like foes keep their numbers", () => {
  const shown = [20, 8, 6].map((across) => label("Shambler 12", "Shambler", { across, lines: 1 }));
  assert.deepEqual(shown, [["Shambler 12"], ["Sham… 12"], ["S12"]]);
});
