/** Which puzzle comes next, and what this device remembers of each set. */

import { recall, remember } from "../memory.js";

/** @import {Puzzle} from "../protocol.js" */
/** @typedef {{level: number, solved: number, seen: number[]}} Progress */

const DAY = 86_400_000;
/** A miss costs twice what a success earns, so the level settles where two in three are solved. */
const STEP = 0.25;

/**
 * @param {string} set
 * @returns {Progress}
 */
export function progressOf(set) {
  /** @type {Record<string, Progress>} */
  const all = recall("puzzles", {});
  return all[set] ?? { level: 1, solved: 0, seen: [] };
}

/**
 * Only the first outcome of a puzzle counts.
 * @param {string} set
 * @param {number} index
 * @param {boolean} success
 */
export function note(set, index, success) {
  const { level, solved, seen } = progressOf(set);
  if (seen.includes(index)) return;
  const moved = Math.min(5, Math.max(1, level + (success ? STEP : -2 * STEP)));
  const now = { level: moved, solved: solved + Number(success), seen: [...seen, index] };
  remember("puzzles", { ...recall("puzzles", {}), [set]: now });
}

/**
 * By the day in Greenwich, so that it is the same everywhere. It is never one of the easiest.
 * @param {Pick<Puzzle, "difficulty">[]} puzzles
 */
export function daily(puzzles, now = Date.now()) {
  const fit = [...puzzles.keys()].filter((index) => puzzles[index].difficulty > 1);
  return fit[Math.floor(now / DAY) % fit.length];
}

/**
 * One that has not been seen, as near to the solver's level as can be; when all have been, any.
 * @param {Pick<Puzzle, "difficulty">[]} puzzles
 * @param {Progress} progress
 * @param {number} [shown] The one to move on from.
 */
export function next(puzzles, { level, seen }, shown) {
  const others = [...puzzles.keys()].filter((index) => index !== shown);
  const unseen = others.filter((index) => !seen.includes(index));
  const pool = unseen.length ? unseen : others;
  const gap = (/** @type {number} */ index) =>
    Math.abs(puzzles[index].difficulty - Math.round(level));
  const least = Math.min(...pool.map(gap));
  const nearest = pool.filter((index) => gap(index) === least);
  return nearest[Math.floor(Math.random() * nearest.length)];
}
