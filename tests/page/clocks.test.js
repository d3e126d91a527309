import assert from "node:assert/strict";
import { test } from "node:test";

import { face, timeLeft } from "../../src/bygones/page/table/clocks.js";

test("only the running clock goes down, after its delay and never below nothing", () => {
  const clock = { left: [5000, 9000], running: 0, delay: 1000 };
  const shown = [500, 3000, 99_000].map((passed) => timeLeft(clock, 0, passed));
  assert.deepEqual([...shown, timeLeft(clock, 1, 3000)], [5000, 3000, 0, 9000]);
});

test("a clock shows 0:00 only when it has run out", () => {
  const faces = [0, 1, 59_001, 3_725_000].map((time) => face(time, { days: 0 }));
  assert.deepEqual(faces, ["0:00", "0:01", "1:00", "1:02:05"]);
});

test("days a move show days and hours until the last hour", () => {
  const faces = [72 - 0.001, 26.5, 3, 0.5].map((hours) => face(hours * 3_600_000, { days: 3 }));
  assert.deepEqual(faces, ["3d", "1d 2h", "3h", "30:00"]);
});
