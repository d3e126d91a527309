/** Undo and redo for a text. A step holds only what changed, so a long history stays small. */

/** @typedef {[at: number, cut: number, put: string]} Step */

/** For each board, since all share the few megabytes that a browser gives a site. */
const MOST_CHARACTERS = 100_000;

/**
 * The step that turns one text into another.
 * @param {string} from
 * @param {string} to
 * @returns {Step}
 */
export function stepBetween(from, to) {
  const shorter = Math.min(from.length, to.length);
  let [head, tail] = [0, 0];
  while (head < shorter && from[head] === to[head]) head++;
  while (head + tail < shorter && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  return [head, from.length - head - tail, to.slice(head, to.length - tail)];
}

/**
 * @param {string} text
 * @param {Step} step
 */
export function stepped(text, [at, cut, put]) {
  return text.slice(0, at) + put + text.slice(at + cut);
}

/**
 * The newest steps that fit.
 * @param {Step[]} steps
 */
export function trimmed(steps) {
  let [first, size] = [steps.length, 0];
  while (first > 0 && size < MOST_CHARACTERS) size += JSON.stringify(steps[--first]).length;
  return steps.slice(first);
}
