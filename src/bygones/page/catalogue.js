/** The games that the server offers. */

import { request, send, setupOf } from "./api.js";
import { imageOf } from "./dom.js";
import { language, t } from "./words.js";

/** @typedef {string | number} Value */
/** @typedef {import("./protocol.js").Place} Seat */
/** @typedef {import("./protocol.js").Preset} Preset */
/** @typedef {import("./protocol.js").Option} Option */
/** @typedef {import("./protocol.js").Game} Game */
/** @typedef {import("./protocol.js").Catalogue} Catalogue */

/** @type {Map<string, Promise<any>>} */
const answers = new Map();

/**
 * Ask once, and again only after a failure.
 * @param {string} path
 * @param {string} key
 */
function once(path, key) {
  const answer = answers.get(key) ?? request(path);
  answers.set(key, answer);
  answer.catch(() => answers.delete(key));
  return answer;
}

/** @returns {Promise<Catalogue>} */
export function catalogue() {
  return once("games", `games in ${language}`);
}

/** @returns {Promise<import("./protocol.js").Status>} As it was when it was first asked. */
export function serviceStatus() {
  return once("status", "status");
}

/** Whether other devices can reach the service's tables. Without that, `online/` is not loaded. */
export async function isOnline() {
  return (await serviceStatus()).online;
}

/** @param {string} id */
export async function gameNamed(id) {
  const { games, variants } = await catalogue();
  const game = [...games, ...variants].find((other) => other.id === id);
  if (!game) throw new Error(t("There is no such game here."));
  return game;
}

/**
 * The levels of bot that can play a set-up: one more than usual, if the server has solved it.
 * @param {import("./choice.js").Choice} choice
 * @returns {Promise<string[]>}
 */
export async function botsFor(choice) {
  const [usual, { parts }] = await Promise.all([catalogue(), gameNamed(choice.game)]);
  if (!parts.includes("solving")) return usual.bots;
  return (await request("bots", setupOf(choice)).catch(() => usual)).bots;
}

/**
 * The game in play, if it has a drawing.
 * @param {Game} game
 */
export function pictureOf({ id, parts }) {
  return parts.includes("drawing") && imageOf(send(`games/${id}/picture`), { alt: "" });
}
