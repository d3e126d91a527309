/** Shows that the spins were fixed before the game began, and checks them once it is over. */

import { request } from "../api.js";
import { messageOf, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { hmac, sha256 } from "./sha256.js";

/** @typedef {{number: number, branch: number, token: string, weights: [string, number][]}} Spin */

/** @param {import("../protocol.js").Table} table */
export async function showFairness({ id, commitment }) {
  const verdict = h("p", { class: "notice", role: "status" });
  const seal = h("div", { class: "stack" }, labelled("The seal (SHA-256 of the seed)", commitment));
  openDialog(
    "Are the spins fair?",
    h(
      "p",
      {},
      "Every spin and draw, for people and bots alike, comes from one secret seed that was sealed ",
      "before the first move. No bot sees it, and reloading changes nothing.",
    ),
    seal,
    verdict,
  );
  try {
    const { seed, spins } = await request(`tables/${id}/chance`);
    if (seed) seal.append(labelled("The seed", seed));
    const later = "Once the game is over, the seed is shown here and every spin is checked.";
    fill(verdict, seed ? check(commitment, seed, spins) : later);
  } catch (error) {
    fill(verdict, messageOf(error));
  }
}

/**
 * @param {string} label
 * @param {string} hex
 */
function labelled(label, hex) {
  return h("p", { class: "field" }, h("span", { class: "kicker" }, label), h("code", {}, hex));
}

/**
 * @param {string} commitment
 * @param {string} seed
 * @param {Spin[]} spins
 */
function check(commitment, seed, spins) {
  const key = Uint8Array.from(seed.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  if (hex(sha256(key)) !== commitment) return "The seed does NOT match the seal.";
  for (const { number, branch, token, weights } of spins) {
    const signed = hmac(key, new TextEncoder().encode(`${branch}:${number}`));
    const share = Number.parseInt(hex(signed).slice(0, 12), 16) / 2 ** 48;
    if (outcome(share, weights) !== token)
      return `Move ${number + 1} does NOT follow from the seed.`;
  }
  return `Checked in this browser: the seed matches the seal, and gives all ${spins.length} spins and draws.`;
}

/**
 * @param {number} share From 0 up to 1.
 * @param {Spin["weights"]} weights
 */
function outcome(share, weights) {
  const landed = share * weights.reduce((total, [, weight]) => total + weight, 0);
  let reach = 0;
  for (const [token, weight] of weights) {
    reach += weight;
    if (reach > landed) return token;
  }
  return undefined;
}

/** @param {Uint8Array} bytes */
function hex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
