/** The steps and turns of a game, as far back as they are known. Nothing here edits its arguments. */

/** @import {Activity, GameEvent, Log, LogEntry, State, Step} from "../protocol.js" */

/**
 * @typedef {object} Story
 * @property {number} first The number of the earliest step that is known.
 * @property {Step[]} steps From there on, with no gap.
 * @property {LogEntry[]} turns A turn that has grown is here at each of its lengths.
 */

/**
 * @param {Story} story
 * @param {Pick<State, "start" | "steps" | "log">} news
 * @returns {Story}
 */
export function extended(story, { start, steps, log }) {
  const { first } = story;
  if (start <= first || start > first + story.steps.length)
    return { first: start, steps, turns: log };
  const turns = [...story.turns.filter(({ stop }) => stop <= start), ...log];
  return { first, steps: [...stepsOf(story, first, start), ...steps], turns };
}

/**
 * @param {Story} story
 * @param {Pick<Log, "steps" | "log">} earlier
 * @returns {Story}
 */
export function prepended({ first, steps, turns }, earlier) {
  const known = turns[0]?.start ?? first;
  return {
    first: first - earlier.steps.length,
    steps: [...earlier.steps, ...steps],
    turns: [...earlier.log.filter(({ start }) => start < known), ...turns],
  };
}

/** @type {(story: Story, start: number, stop: number) => Step[]} */
export const stepsOf = ({ first, steps }, start, stop) =>
  steps.slice(Math.max(0, start - first), Math.max(0, stop - first));

/** @type {(story: Story, start: number, stop: number) => GameEvent[]} */
export const eventsOf = (story, start, stop) =>
  stepsOf(story, start, stop).flatMap((step) => step.events);

/**
 * The turns as they stood after so many tokens, so that none gives away a later step.
 * @param {Story} story
 * @param {number} length
 */
export function turnsAt({ turns }, length) {
  const told = turns.filter(({ stop }) => stop <= length);
  return [...new Map(told.map((turn) => [turn.start, turn])).values()];
}

/**
 * Where the turn began that led to a position.
 * @param {Story} story
 * @param {number} number
 */
export function turnStart({ turns }, number) {
  return turns.findLast(({ start }) => start < number)?.start ?? number - 1;
}

/**
 * The end of the next turn, or of the one before. Where turns are not known, one token on.
 * @param {Story} story
 * @param {number} number
 * @param {1 | -1} direction
 */
export function nextStop(story, number, direction) {
  const length = story.first + story.steps.length;
  const turns = turnsAt(story, length);
  const earliest = turns[0]?.start ?? length;
  if (number + direction <= earliest) return number + direction;
  const stops = [earliest, ...turns.map(({ stop }) => stop), length];
  return (
    (direction > 0 ? stops.find((n) => n > number) : stops.findLast((n) => n < number)) ?? number
  );
}

/**
 * The turns up to `length`, with each line of activity before the first that starts at its place.
 * @param {Story} story
 * @param {Activity[]} activity
 * @param {number} length
 */
export function linesAt(story, activity, length) {
  const turns = turnsAt(story, length).filter(({ text }) => text);
  const news = activity.filter((line) => story.first <= line.length && line.length <= length);
  const place = (/** @type {LogEntry | Activity} */ line) =>
    "start" in line ? line.start : line.length;
  return [...news, ...turns].sort((a, b) => place(a) - place(b));
}

/**
 * A step's events but for a hidden draw, which reads like every other.
 * @param {Step} step
 */
export function newsOf({ token, events }) {
  return token.includes("?") ? events.filter(({ kind }) => kind !== "draw") : events;
}

/** @param {Pick<GameEvent, "text">[]} events */
export function textOf(events) {
  return events.map((event) => event.text).join(" ");
}
