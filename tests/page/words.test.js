import assert from "node:assert/strict";
import test from "node:test";
import { speak, t } from "../../src/bygones/page/words.js";

test("English has short forms for one and several", () => {
  speak("en", {});
  const told = (/** @type {string[]} */ names, you = false) =>
    t("{Seats} {seats:wins|win} with {n:a tile|# tiles}.", { seats: { names, you }, n: 2 });
  assert.equal(told(["$& {n} #"]), "$& {n} # wins with 2 tiles.");
  assert.equal(told(["Ann", "Bob"], true), "You, Ann and Bob win with 2 tiles.");
});

test("a translation has its own persons, plurals, lists and numbers", () => {
  speak("pl", {
    "{n} men": "{n:0=nic|one=# pion|few=# piony|other=# pionów}",
    "{a:.1f} {b:or}": "{a:.1f}; {b:or}",
    "{Who} won": "{Who:you=wygrywasz|you-and=ty i # wygrywacie|other=# wygrywa}",
  });
  assert.deepEqual(
    [0, 1, 22, 12].map((n) => t("{n} men", { n })),
    ["nic", "1 pion", "22 piony", "12 pionów"],
  );
  assert.equal(t("{a:.1f} {b:or}", { a: -0.5, b: ["x", "y"] }), "−0,5; x lub y");
  assert.equal(t("{Who} won", { who: { names: [], you: true } }), "Wygrywasz");
  assert.equal(t("{Who} won", { who: { names: ["Ann"], you: true } }), "Ty i Ann wygrywacie");
});
