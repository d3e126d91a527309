/** The way from a table to the analysis board, and to its mistakes as puzzles. */

import { request } from "../api.js";
import { messageOf, toast } from "../dialog.js";
import { go } from "../router.js";
import { startingAt, studyAddress } from "./address.js";

/**
 * It goes by the record that this device may have, so tiles hidden from it are dealt afresh.
 * @param {import("../table/store.js").Store} session
 * @param {number} at How many tokens lead to the position to show.
 * @param {string[]} [line] What to play from there, in place of the rest of the game.
 */
export async function analyseTable(session, at, line) {
  const { table, choice } = session;
  try {
    const record = await session.record();
    const { tokens, position, notices } = await request("analysis/tokens", record);
    const names = table.seats.map(({ label, title }) => (label === title ? "" : label));
    const moves = line ? { tokens: [...tokens.slice(0, at), ...line], at: at + 1 } : { tokens, at };
    go(studyAddress("analysis", { choice: startingAt(choice, position), names, ...moves }));
    if (notices.length) toast(notices.join(" "));
  } catch (error) {
    toast(messageOf(error));
  }
}

/**
 * @param {import("../table/store.js").Store} store Of a finished game.
 * @param {{number: number, best: string}[]} mistakes
 */
export async function solveMistakes(store, mistakes) {
  try {
    const { tokens, position } = await request("analysis/tokens", await store.record());
    const game = studyAddress("puzzles", { choice: startingAt(store.choice, position), tokens });
    const pairs = mistakes.flatMap(({ number, best }) => [number, best]);
    go(`${game}&${new URLSearchParams({ mistakes: pairs.join(" ") })}`);
  } catch (error) {
    toast(messageOf(error));
  }
}
