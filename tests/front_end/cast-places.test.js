import assert from "node:assert/strict";
import { test } from "node:test";
import { gridFor, seat } from "../../static/js/cast-places.js";

const names = (count) => Array.from({ length: count }, (_, n) => `foe ${n}`);

test("every figure gets a cell of its own, however many there are", () => {
  for (let count = 1; count <= 60; count += 1) {
    const grid = gridFor(count, 22, 20);
    const cells = [...seat(names(count), new Map(), grid).values()];
    assert.equal(new Set(cells).size, count);
    assert.ok(cells.every((cell) => cell >= 0 && cell < grid.columns * grid.rows));
  }
});

test("portraits shrink before they leave the scene", () => {
  assert.deepEqual(
    [2, 8, 16, 30].map((count) => gridFor(count, 42, 25).size),
    ["large", "medium", "small", "tiny"],
  );
});

test("nobody moves when one figure goes and others come", () => {
  const grid = gridFor(6, 42, 25);
  const before = seat(names(6), new Map(), grid);
  const after = seat([...names(6).slice(1), "first newcomer", "second newcomer"], before, grid);
  for (const name of names(6).slice(1)) assert.equal(after.get(name), before.get(name));
  assert.equal(new Set(after.values()).size, 7);
});
