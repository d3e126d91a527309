import assert from "node:assert/strict";
import { createHash, createHmac } from "node:crypto";
import test from "node:test";
import { check } from "../../src/bygones/page/table/fairness.js";
import { hmac, sha256 } from "../../src/bygones/page/table/sha256.js";

const bytes = (length) => Uint8Array.from({ length }, (_, n) => n);
const SEED = Buffer.from(bytes(32)).toString("hex");
const SEAL = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd";
/** Of ten parts: a has 0 to 2, b 2 to 3, c 3 to 8 and d the rest. */
const weights = Object.entries({ a: 2, b: 1, c: 5, d: 2 });
/** Python's `hmac` gives 0.177, 0.343 and 0.818 for these places, and 0.722 for "0:3". */
const SPINS = [
  { branch: 0, number: 0, token: "a", weights },
  { branch: 0, number: 1, token: "c", weights },
  { branch: 1, number: 3, token: "d", weights },
];
const SEEN = [
  { number: 0, token: "a", how: "spun" },
  { number: 1, token: "+?", how: "spun" },
  { number: 2, token: "x", how: "played" },
  { number: 3, token: "d", how: "spun" },
];

test("the hashes agree with Node's at every length round a block's end", () => {
  for (let length = 0; length < 200; length++) {
    const [message, key] = [bytes(length), bytes(length % 65)];
    assert.deepEqual(Buffer.from(sha256(message)), createHash("sha256").update(message).digest());
    assert.deepEqual(
      Buffer.from(hmac(key, message)),
      createHmac("sha256", key).update(message).digest(),
    );
  }
});

test("honest spins pass", () => {
  assert.match(check(SEAL, SEED, SPINS, SEEN), /matches the seal, .*3 in all/);
});

test("another seed fails, though no spin is there to fail", () => {
  assert.match(check(SEAL, SEED.replace(/1f$/, "20"), [], []), /does NOT match the seal/);
});

test("every false outcome of every spin fails, and is named", () => {
  for (const spin of SPINS) {
    for (const [token] of weights.filter(([other]) => other !== spin.token)) {
      const spins = SPINS.map((one) => (one === spin ? { ...one, token } : one));
      assert.match(check(SEAL, SEED, spins, []), RegExp(`^Move ${spin.number + 1} does NOT`));
    }
  }
});

test("a proof fails if it leaves out or differs from a spin that was shown", () => {
  assert.match(check(SEAL, SEED, [SPINS[0], SPINS[2]], SEEN), /^Move 2 does NOT/);
  assert.match(check(SEAL, SEED, SPINS, [{ ...SEEN[3], token: "c" }]), /^Move 4 does NOT/);
});
