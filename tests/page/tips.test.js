import assert from "node:assert/strict";
import test from "node:test";
import { nextTip, rarestFirst } from "../../src/bygones/page/table/tips.js";

const rule = (number, ...texts) => ({
  number,
  title: "",
  clauses: texts.map((text) => ({ text })),
});
const BOOK = {
  start: ["Set up.", "Get home first."],
  chapters: [
    { rules: [rule(1, "Spin.", "Then walk.", "x".repeat(120)), rule(2, "y".repeat(200))] },
  ],
};

test("a rare rule goes before a common one, and else the latest first", () => {
  const steps = [[2], [2, 18, 7], [12, 2]].map((rules) => ({
    events: rules.map((rule) => ({ rule })),
  }));
  assert.deepEqual(rarestFirst({ first: 0, steps }, 1, 3), [12, 7, 18, 2]);
});

test("the aim comes first, then each cited rule once, in brief", () => {
  assert.equal(nextTip(BOOK, [1], []).text, "Get home first.");
  assert.equal(nextTip(BOOK, [9, 1, 2], [0]).text, "Spin. Then walk.");
  assert.equal(nextTip(BOOK, [9, 1, 2], [0, 1]).text.length, 200);
  assert.equal(nextTip(BOOK, [9, 1, 2], [0, 1, 2]), null);
});
