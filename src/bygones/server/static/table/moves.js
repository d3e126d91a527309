/** Steps as people think of them: a move and the draws after it are one thing. */

import { listing } from "../words.js";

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
    if (isDraw(step) && step.seat === steps[n - 1]?.seat) moves[moves.length - 1].push(step);
    else moves.push([step]);
  });
  return moves;
}

/** @param {Step} step */
export function isSpin({ events }) {
  return events.some(({ kind }) => kind === "spin");
}

/** @param {Step} step */
function isDraw({ events }) {
  return events[0]?.kind === "draw";
}

/**
 * How many tokens have been played once a move is complete.
 * @param {Step[]} move
 */
export function endOf(move) {
  return move[move.length - 1].number + 1;
}

/**
 * The events of a move, with its run of draws told in one sentence.
 * @param {Step[]} move
 * @returns {GameEvent[]}
 */
export function eventsOf(move) {
  const run = move.filter(isDraw).map((step) => step.events[0]);
  const events = move.flatMap((step) => step.events).filter((event) => run.indexOf(event) < 1);
  const text = run.length > 1 && together(run.map((event) => event.text));
  return events.map((event) => (text && event === run[0] ? { ...event, text } : event));
}

/**
 * "Red draws a 4." and "Red draws an 8." make "Red draws a 4 and an 8."
 * @param {string[]} sentences
 */
function together(sentences) {
  const words = sentences.map((sentence) => sentence.replace(/\.$/, "").split(" "));
  const [first] = words;
  const shared = first.findIndex((word, n) => words.some((other) => other[n] !== word));
  const often = words.length === 2 ? "twice" : `${words.length} times`;
  if (shared < 0) return `${first.join(" ")} (${often}).`;
  const endings = words.map((other) => other.slice(shared).join(" "));
  return `${[...first.slice(0, shared), listing(endings)].join(" ")}.`;
}

/** @param {GameEvent[]} events */
export function textOf(events) {
  return events.map((event) => event.text).join(" ");
}
