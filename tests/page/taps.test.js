import assert from "node:assert/strict";
import test from "node:test";
import { isEcho } from "../../src/bygones/page/taps.js";

const FIRST = { x: 100, y: 100, changed: 5000 };
const FINGER = { x: 110, y: 105, time: 5200, touch: true, clicks: 1 };

test("a finger's second tap is ignored just after the control under it has changed", () => {
  assert.equal(isEcho(FIRST, FINGER), true);
  assert.equal(isEcho(FIRST, { ...FINGER, time: 5600 }), false);
  assert.equal(isEcho(FIRST, { ...FINGER, x: 144 }), false);
});

test("a control that has not changed takes any number of taps", () => {
  assert.equal(isEcho({ x: 100, y: 100 }, FINGER), false);
  assert.equal(isEcho({ x: 100, y: 100 }, { ...FINGER, touch: false, clicks: 2 }), false);
});

test("a mouse goes by its own count of clicks", () => {
  assert.equal(isEcho(FIRST, { ...FINGER, touch: false }), false);
  assert.equal(isEcho(FIRST, { ...FINGER, touch: false, clicks: 2 }), true);
});
