/** The games that the server offers. */

import { API, request } from "./api.js";
import { h } from "./dom.js";

/** @typedef {string | number} Value */
/** @typedef {{name: string, colour: string, side: number}} Seat */
/** @typedef {{id: string, name: string, meaning: string, options: Record<string, Value>}} Preset */

/**
 * @typedef {object} Option
 * @property {string} name
 * @property {string} meaning
 * @property {number} rule
 * @property {{value: Value, meaning: string, mark: string}[]} choices The first is the default.
 * @property {[number, number] | null} numbers
 * @property {boolean} free
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} title
 * @property {number} year
 * @property {string} story
 * @property {number[]} players
 * @property {Record<number, Seat[]>} seats
 * @property {Option[]} options
 * @property {Record<number, Preset[]>} presets
 * @property {string[]} parts
 * @property {boolean} chance Whether anything is spun or drawn.
 */

/** @typedef {{games: Game[], bots: string[], limits: Record<string, number>}} Catalogue */

/** @type {Catalogue | undefined} */
let known;

/** @returns {Promise<Catalogue>} */
export async function catalogue() {
  known ??= /** @type {Catalogue} */ (await request("games"));
  return known;
}

/** @param {string} id */
export async function gameNamed(id) {
  const game = (await catalogue()).games.find((other) => other.id === id);
  if (!game) throw new Error("There is no such game here.");
  return game;
}

/**
 * The game in play, if it has a drawing.
 * @param {Game} game
 */
export function pictureOf({ id, parts }) {
  return parts.includes("drawing") && h("img", { src: `${API}games/${id}/picture`, alt: "" });
}
