import assert from "node:assert/strict";
import test from "node:test";
import {
  announcements,
  boardKey,
  captionOf,
  caughtUp,
  feedbackOf,
  isCaughtUp,
  modelOf,
  newLines,
  nextToAnimate,
  positionOf,
  received,
  resultOf,
  seatOnTurn,
} from "../../src/bygones/page/table/model.js";
import { state, step } from "./states.js";

const hear = (model, message, ...later) =>
  message ? hear({ ...model, ...received(model, message) }, ...later) : model;
const skip = (model) => ({ ...model, ...caughtUp(model) });
const AT_TWO = modelOf(state(0, 2));
const WON = { result: { text: "Red wins." }, seats: [{ standing: "in" }, { standing: "out" }] };

test("the first state is on show at once", () => {
  assert.ok(isCaughtUp(AT_TWO));
  assert.equal(captionOf(AT_TWO), "Turn 1-2.");
});

test("nothing gives away a step before the board has played it", () => {
  const behind = hear(AT_TWO, state(2, 3), state(3, 4, { table: WON }));
  assert.deepEqual(
    [boardKey(behind), resultOf(behind), captionOf(behind)],
    ["", null, "Turn 1-2."],
  );
  assert.deepEqual(positionOf(behind).frame.view.scores, [2, 0]);
  const halfway = { ...behind, told: 3, animating: step(2) };
  assert.deepEqual(positionOf(halfway).frame.view.scores, [3, 0]);
  assert.deepEqual([positionOf(halfway).standing, seatOnTurn(halfway)], [["in", "in"], 0]);
  assert.equal(resultOf({ ...behind, told: 4, animating: step(3) }), null);
  assert.equal(resultOf(skip(behind)).text, "Red wins.");
  assert.deepEqual(positionOf(skip(behind)).standing, ["in", "out"]);
});

test("a step whose scene is its state's own gets that one, and not the newest", () => {
  const steps = [step(2, { scene: null }), step(3, { scene: "frame" })];
  const { number, scene } = nextToAnimate(hear(AT_TWO, state(2, 4, { steps }), state(4, 5)));
  assert.deepEqual([number, scene], [3, { main: "at 4" }]);
});

test("looking back shows that position's standing, and no result", () => {
  const past = { number: 1, frame: state(0, 1).frame, standing: ["in", "in"] };
  const model = { ...modelOf(state(0, 4, { table: WON })), lookingAt: 1, past };
  assert.deepEqual(positionOf(model).standing, ["in", "in"]);
  assert.deepEqual([resultOf(model), captionOf(model)], [null, "Turn 0-1."]);
});

test("moves made meanwhile leave an earlier position on show", () => {
  const looking = { ...AT_TWO, lookingAt: 1, past: { number: 1 } };
  const later = hear(looking, state(2, 3));
  assert.deepEqual([later.told, boardKey(later)], [3, boardKey(looking)]);
});

test("a take back ends the playing out, the look back and the hint", () => {
  const busy = { ...hear(AT_TWO, state(2, 4)), animating: step(2), feedback: { length: 4 } };
  for (const model of [busy, { ...AT_TWO, lookingAt: 1, past: { number: 1 } }]) {
    const back = hear(model, state(1, 1, { branch: 1 }));
    assert.deepEqual([isCaughtUp(back), back.past, feedbackOf(back)], [true, null, null]);
    assert.equal(captionOf(back), "Turn 0-1.");
  }
});

test("nothing fetched for one player stays when the device is passed on", () => {
  const adas = { ...AT_TWO, lookingAt: 1, past: { number: 1 }, feedback: { length: 2 } };
  const covered = hear(adas, state(2, 2, { you: { viewer: null } }));
  assert.deepEqual([covered.past, covered.feedback], [null, null]);
});

test("after a long absence the board jumps to the present", () => {
  const back = hear(AT_TWO, state(50, 60));
  assert.deepEqual([isCaughtUp(back), back.story.first], [true, 50]);
});

test("a refusal outlasts the telling of earlier moves, and ends with a later one", () => {
  const refused = { ...hear(AT_TWO, state(2, 4)), feedback: { text: "No.", length: 4 } };
  assert.equal(feedbackOf(skip(refused)).text, "No.");
  assert.equal(feedbackOf(skip(hear(refused, state(4, 5)))), null);
});

test("the board is set out anew after a failed move or a lost link, and not for a new name", () => {
  const key = boardKey(AT_TWO);
  assert.equal(boardKey(hear(AT_TWO, state(2, 2), { type: "presence", connected: [1] })), key);
  assert.notEqual(boardKey({ ...AT_TWO, failedMoves: 1 }), key);
  assert.notEqual(boardKey({ ...AT_TWO, offline: true }), key);
});

test("lines that are sent again are no news", () => {
  const batch = (fresh, ...numbers) => ({
    type: "activity",
    fresh,
    lines: numbers.map((number) => ({ number })),
  });
  const first = hear(AT_TWO, batch(false, 0));
  const second = hear(first, batch(true, 1));
  const third = hear(second, batch(false, 0, 1, 2));
  assert.deepEqual(newLines(first.activity, AT_TWO.activity), []);
  assert.deepEqual(newLines(second.activity, first.activity), [{ number: 1 }]);
  assert.deepEqual(newLines(third.activity, second.activity), [{ number: 2 }]);
});

test("a screen reader hears each new step once, then the prompt", () => {
  const behind = hear(AT_TWO, state(2, 4));
  assert.deepEqual(announcements(behind, AT_TWO), []);
  assert.deepEqual(announcements(skip(behind), behind), ["Step 2.", "Step 3.", "Prompt 4"]);
  assert.deepEqual(announcements(hear(AT_TWO, state(0, 2)), AT_TWO), []);
});
