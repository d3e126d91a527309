import assert from "node:assert/strict";
import test from "node:test";
import {
  extended,
  linesAt,
  nextStop,
  prepended,
  turnsAt,
} from "../../src/bygones/page/table/story.js";
import { step, turn } from "./states.js";

const steps = (...numbers) => numbers.map((number) => step(number));
const texts = (lines) => lines.map(({ text }) => text);
const STORY = { first: 0, steps: steps(0, 1, 2), turns: [turn(0, 2), turn(2, 3)] };
const GROWN = extended(STORY, { start: 3, steps: steps(3), log: [turn(2, 4)] });

test("a turn that grows keeps its shorter line until its next step is told", () => {
  assert.deepEqual(texts(turnsAt(GROWN, 3)), ["Turn 0-2.", "Turn 2-3."]);
  assert.deepEqual(texts(turnsAt(GROWN, 4)), ["Turn 0-2.", "Turn 2-4."]);
});

test("a take back cuts steps and turns short", () => {
  const cut = extended(GROWN, { start: 1, steps: [], log: [turn(0, 1)] });
  assert.deepEqual(cut, { first: 0, steps: steps(0), turns: [turn(0, 1)] });
});

test("activity stands before the first turn that starts at its place or later", () => {
  const activity = [0, 1, 2, 2, 3, 4].map((length, n) => ({ length, text: `${n}` }));
  const whole = ["0", "Turn 0-2.", "1", "2", "3", "Turn 2-4.", "4", "5"];
  assert.deepEqual(texts(linesAt(GROWN, activity, 4)), whole);
  assert.deepEqual(texts(linesAt(GROWN, activity, 2)), whole.slice(0, 5));
});

test("stepping goes by whole turns, and by tokens where turns are not known", () => {
  assert.deepEqual(
    [nextStop(GROWN, 4, -1), nextStop(GROWN, 2, 1), nextStop(GROWN, 4, 1)],
    [2, 4, 4],
  );
  assert.equal(nextStop({ first: 8, steps: steps(8, 9), turns: [turn(8, 10)] }, 8, -1), 7);
});

test("earlier steps join on, and a turn that spans the join is there once", () => {
  const late = { first: 3, steps: steps(3), turns: [turn(2, 4)] };
  const whole = prepended(late, { steps: steps(0, 1, 2), log: [turn(0, 2), turn(2, 4)] });
  assert.deepEqual(whole, { first: 0, steps: steps(0, 1, 2, 3), turns: [turn(0, 2), turn(2, 4)] });
});
