/** What the builder has written into `index.html`. */

/**
 * @typedef {object} Settings Addresses count from the page's.
 * @property {string} version
 * @property {string} engine
 * @property {string} licences
 * @property {string[]} languages
 * @property {Record<string, import("../../page/choice.js").Choice>} usual By game.
 * @property {Record<string, [game: string, draft: any]>} boards By their id on the shelf.
 * @property {[path: string, body: object | null, type: string, files: Record<string, string>][]} answers
 *   The files are by language.
 */

/** @type {Settings} */
export const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
