/** Shows that the spins were fixed before the game began, and checks them once it is over. */

import { request } from "../api.js";
import { messageOf, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { notesOn } from "../keyring.js";
import { t } from "../words.js";
import { hmac, sha256 } from "./sha256.js";

/** @import {Spin, Step} from "../protocol.js" */

/** @param {import("./store.js").Store} store */
export async function showFairness({ id, table, model }) {
  // The seal that this browser saw during the game, since one shown afterwards proves nothing.
  const seal = notesOn(id).seal ?? table.commitment;
  const verdict = h("p", { class: "notice", role: "status" });
  const figures = h(
    "details",
    { class: "figures" },
    h("summary", {}, t("For those who want to check")),
    labelled(t("The seal (SHA-256 of the secret number)"), seal),
  );
  const how = t(
    "Every spin and draw comes from one secret number, which was sealed before the first move. No bot sees it, and reloading changes nothing.",
  );
  openDialog(t("Are the spins fair?"), h("p", {}, how), verdict, figures);
  try {
    const { seed, spins } = await request(`tables/${id}/chance`);
    if (seed) figures.append(labelled(t("The secret number"), seed));
    const later = t("Once the game is over, the number is shown here and every spin is checked.");
    fill(verdict, seed ? check(seal, seed, spins, model.story.steps) : later);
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
 * The verdict, by the method in `docs/api.md`.
 * @param {string} seal
 * @param {string} seed
 * @param {Spin[]} spins
 * @param {Pick<Step, "number" | "token" | "how">[]} seen The steps that this browser was shown.
 */
export function check(seal, seed, spins, seen) {
  const key = Uint8Array.from(seed.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
  if (hex(sha256(key)) !== seal) return t("The secret number does NOT match the seal.");
  const tokens = new Map(spins.map(({ number, token }) => [number, token]));
  const forged =
    spins.find((spin) => outcome(key, spin) !== spin.token) ??
    seen.find(
      ({ number, token, how }) =>
        how === "spun" &&
        !(token.includes("?") ? tokens.has(number) : tokens.get(number) === token),
    );
  if (forged)
    return t("Move {number} does NOT follow from the secret number.", {
      number: forged.number + 1,
    });
  return t(
    "Checked on this device: the secret number matches the seal, and gives every spin and draw ({count} in all).",
    { count: spins.length },
  );
}

/**
 * @param {Uint8Array} key
 * @param {Spin} spin
 */
function outcome(key, { branch, number, weights }) {
  const signed = hmac(key, new TextEncoder().encode(`${branch}:${number}`));
  const share = Number.parseInt(hex(signed).slice(0, 12), 16) / 2 ** 48;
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
