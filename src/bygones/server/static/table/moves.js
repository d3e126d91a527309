/** Steps as people think of them: a move and the draws after it are one thing. */

/** @import {GameEvent} from "../board/types.js" */
/** @import {Step} from "./types.js" */

/**
 * Steps in groups, each a move or a spin with the draws that follow it.
 * @param {Step[]} steps
 */
export function movesOf(steps) {
  /** @type {Step[][]} */
  const moves = [];
  steps.forEach((step, n) => {
    const drawn = step.how === "spun" && !isSpin(step) && step.seat === steps[n - 1]?.seat;
    if (drawn) moves[moves.length - 1].push(step);
    else moves.push([step]);
  });
  return moves;
}

/** @param {Step} step */
export function isSpin({ events }) {
  return events.some(({ kind }) => kind === "spin");
}

/**
 * How many tokens have been played once a move is complete.
 * @param {Step[]} move
 */
export function endOf(move) {
  return move[move.length - 1].number + 1;
}

/**
 * The events of some steps, with a sentence that repeats told once and counted.
 * @param {Step[]} steps
 * @returns {GameEvent[]}
 */
export function eventsOf(steps) {
  const events = steps.flatMap((step) => step.events);
  let times = 0;
  return events.flatMap((event, n) => {
    times += 1;
    if (events[n + 1]?.text === event.text) return [];
    const text = times > 1 ? event.text.replace(/\.?$/, ` (${times} times).`) : event.text;
    times = 0;
    return [{ ...event, text }];
  });
}

/** @param {GameEvent[]} events */
export function textOf(events) {
  return events.map((event) => event.text).join(" ");
}
