import assert from "node:assert/strict";
import test from "node:test";
import { daily, next, note, progressOf } from "../../src/bygones/page/puzzles/progress.js";

const PUZZLES = [1, 2, 1, 5].map((difficulty) => ({ difficulty }));

test("the daily puzzle changes at midnight in Greenwich, and is never the easiest", () => {
  const on = (/** @type {string} */ time) => daily(PUZZLES, Date.parse(time));
  assert.deepEqual(
    ["1970-01-01T23:59Z", "1970-01-02T00:00Z", "1970-01-03T00:00Z"].map(on),
    [1, 3, 1],
  );
});

test("a run follows the solver's level, and counts a puzzle once", () => {
  note("set", 0, true);
  note("set", 0, true);
  assert.equal(next(PUZZLES, progressOf("set")), 2);
  note("set", 2, true);
  assert.deepEqual(progressOf("set"), { level: 1.5, solved: 2, seen: [0, 2] });
  assert.equal(next(PUZZLES, progressOf("set")), 1);
  note("set", 1, false);
  assert.equal(progressOf("set").level, 1);
});
