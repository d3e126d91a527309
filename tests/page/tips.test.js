import assert from "node:assert/strict";
import test from "node:test";
import { nextTip } from "../../src/bygones/page/table/tips.js";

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

test("the aim comes first, then each cited rule once, in brief", () => {
  assert.equal(nextTip(BOOK, [1], []).text, "Get home first.");
  assert.equal(nextTip(BOOK, [9, 1, 2], [0]).text, "Spin. Then walk.");
  assert.equal(nextTip(BOOK, [9, 1, 2], [0, 1]).text.length, 200);
  assert.equal(nextTip(BOOK, [9, 1, 2], [0, 1, 2]), null);
});
