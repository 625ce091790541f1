import assert from "node:assert/strict";
import test from "node:test";
import { linedUp, measure, snap } from "../../static/js/map/grid.js";

const grid = (form, more) => ({ form, size: 100, x: 50, y: 50, distance: 1, unit: "", ...more });
const points = Array.from({ length: 400 }, (_, i) => [(i * 37) % 997, (i * 91) % 883]);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

test("a token rests in the middle of a square, and one of even width on a corner", () => {
  assert.deepEqual(snap(grid("square"), [199, 201]), [150, 250]);
  assert.deepEqual(snap(grid("square"), [199, 201], 2), [200, 200]);
  assert.deepEqual(snap(grid("square"), [199, 201], 3), [150, 250]);
});

test("without a grid, a token rests on the nearest pixel", () => {
  assert.deepEqual(snap(grid("none"), [10.4, 10.6]), [10, 11]);
});

test("a token rests in the middle of the nearest hex", () => {
  const middles = Array.from({ length: 400 }, (_, i) => {
    const [row, column] = [Math.floor(i / 20) - 2, (i % 20) - 2];
    return [50 + 100 * column + (row % 2 ? 50 : 0), 50 + 50 * Math.sqrt(3) * row];
  });
  for (const point of points) {
    const rest = snap(grid("hex-rows"), point);
    const nearest = Math.min(...middles.map((middle) => apart(middle, point)));
    assert.ok(Math.abs(apart(rest, point) - nearest) < 1, `${point} is not nearest to ${rest}`);
    assert.ok(middles.some((middle) => apart(middle, rest) < 1));
  }
});

test("hexes in columns are hexes in rows, turned", () => {
  for (const [x, y] of points) {
    assert.deepEqual(snap(grid("hex-columns"), [y, x]), snap(grid("hex-rows"), [x, y]).reverse());
  }
});

test("a diagonal step counts as one square", () => {
  assert.equal(measure(grid("square"), [50, 50], [150, 150]), "1 square");
  assert.equal(measure(grid("square"), [50, 50], [350, 250]), "3 squares");
});

test("hexes are counted in steps, and open ground in a straight line", () => {
  assert.equal(measure(grid("hex-rows"), [50, 50], [100, 137]), "1 hex");
  assert.equal(measure(grid("hex-rows"), [50, 50], [50, 223]), "2 hexes");
  assert.equal(measure(grid("none"), [0, 0], [300, 400]), "5 spaces");
});

test("a grid with a unit measures in it", () => {
  assert.equal(measure(grid("square", { distance: 1.5, unit: "m" }), [50, 50], [350, 50]), "4.5 m");
});

test("a drag over some cells gives their size, within limits", () => {
  assert.deepEqual(linedUp("square", [10, 20], [220, 230], 3), { form: "square", size: 70, x: 45, y: 55 });
  assert.equal(linedUp("square", [0, 0], [1, 1], 3).size, 8);
  assert.equal(linedUp("square", [0, 0], [9000, 0], 3).size, 1000);
});

test("a drag over hexes keeps their rows or columns, and measures as many hexes as it was said to cross", () => {
  for (const form of ["hex-rows", "hex-columns"]) {
    const drawn = grid(form);
    for (const point of [
      [450, 50],
      [50, 397],
      [250, 397],
    ]) {
      const to = snap(drawn, form === "hex-rows" ? point : point.toReversed());
      assert.equal(measure(drawn, [50, 50], to), "4 hexes");
      const lined = linedUp(form, [50, 50], to, 4);
      assert.deepEqual([lined.form, Math.round(lined.size)], [form, 100]);
    }
  }
});
