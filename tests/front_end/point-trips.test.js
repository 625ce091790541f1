import assert from "node:assert/strict";
import { test } from "node:test";
import { trips } from "../../static/js/point-trips.js";

/** @param {[string, number][]} moves */
const of = (...moves) =>
  trips(moves.map(([holder, change]) => ({ holder, change }))).map(({ from, to }) => `${from}>${to}`);

test("a point goes from whoever lost it to whoever gained it, in either order", () => {
  assert.deepEqual(of(["bank", -1], ["bao", 1]), ["bank>bao"]);
  assert.deepEqual(of(["bank", 1], ["bao", -1]), ["bao>bank"]);
});

test("a point that nobody takes goes to the table, and one that nobody gave comes from it", () => {
  assert.deepEqual(of(["bao", -2], ["bank", 1]), ["bao>bank", "bao>null"]);
  assert.deepEqual(of(["bao", -1], ["bao", 1]), ["bao>null", "null>bao"]);
});

test("a heap of points is shown as a handful", () => {
  assert.equal(of(["bao", 9999]).length, 6);
});
