/** A way to play a game, and how it travels in an address from one view to another. */

/**
 * @typedef {object} Choice
 * @property {string} game
 * @property {number} players
 * @property {Record<string, string | number>} options Those left out have their default.
 * @property {string} [board] The text of a board file, for a board that does not ship.
 */

/** @type {Map<string, Choice>} By game: what the builder of a site has put first. */
export const usualChoices = new Map();

/**
 * The way to play for someone who has not chosen one.
 * @param {string} game
 * @param {number} players
 * @returns {Choice}
 */
export function usualChoice(game, players) {
  const usual = usualChoices.get(game);
  return { game, players, ...usual, options: { ...usual?.options } };
}

/**
 * Such as `#/new/pa-ka?players=3&rounds=1`.
 * @param {"new" | "rules" | "workshop" | "analysis"} view
 * @param {Choice} choice
 */
export function addressOf(view, { game, players, options, board }) {
  const query = new URLSearchParams({ players: String(players) });
  for (const [name, value] of Object.entries(options)) query.set(name, String(value));
  if (board) {
    query.delete("board");
    query.set("board-file", board);
  }
  return `#/${view}/${game}?${query}`;
}

/**
 * The choice in an address that `addressOf` made. The server checks it when it is used.
 * @param {import("./router.js").Visit} visit
 * @returns {Choice}
 */
export function choiceOf({ parts, query }) {
  if (!String(query)) return usualChoice(parts[0], 2);
  const { players, "board-file": board, ...options } = Object.fromEntries(query);
  return { game: parts[0], players: Number(players) || 2, options, board };
}
