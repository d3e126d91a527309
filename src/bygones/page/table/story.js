/** The steps and turns that have been told so far. */

/** @import {GameEvent, Log, LogEntry, State, Step} from "../protocol.js" */

export class Story {
  /** @type {Step[]} The latest steps, with no gap. */
  steps = [];
  /** @type {LogEntry[]} */
  turns = [];
  /** How many tokens have been told. */
  length = 0;
  /** @type {LogEntry[]} Turns that wait for their last step, so as not to give it away. */
  #coming = [];

  /** The number of the earliest step that is known. */
  get first() {
    return this.length - this.steps.length;
  }

  /** @param {State} state Its steps are about to be added. */
  begin({ start, log }) {
    const unbroken = start <= this.length;
    this.steps = unbroken ? this.steps.filter(({ number }) => number < start) : [];
    this.turns = unbroken ? this.turns.filter(({ stop }) => stop <= start) : [];
    this.length = start;
    this.#coming = [...log];
  }

  /** @param {Step} step */
  add(step) {
    this.steps.push(step);
    this.length = step.number + 1;
    this.end();
  }

  /** Take in the turns whose steps are all told. */
  end() {
    while (this.#coming[0]?.stop <= this.length) {
      const [turn] = this.#coming.splice(0, 1);
      while ((this.turns.at(-1)?.start ?? -1) >= turn.start) this.turns.pop();
      this.turns.push(turn);
    }
  }

  /** @param {Log} earlier */
  prepend({ steps, log }) {
    const known = this.turns[0]?.start ?? this.length;
    this.steps = [...steps, ...this.steps];
    this.turns = [...log.filter(({ start }) => start < known), ...this.turns];
  }

  /**
   * @param {number} start
   * @param {number} stop
   */
  stepsOf(start, stop) {
    return this.steps.slice(Math.max(0, start - this.first), Math.max(0, stop - this.first));
  }

  /**
   * @param {number} start
   * @param {number} stop
   */
  eventsOf(start, stop) {
    return this.stepsOf(start, stop).flatMap((step) => step.events);
  }

  /**
   * Where the turn began that led to a position.
   * @param {number} number
   */
  turnStart(number) {
    return this.turns.findLast(({ start }) => start < number)?.start ?? number - 1;
  }

  /**
   * The events of the turn that led to a position, if they are known.
   * @param {number} number
   */
  eventsBefore(number) {
    return number > this.first ? this.eventsOf(this.turnStart(number), number) : null;
  }

  /**
   * The line of the turn that ends at a position, or "".
   * @param {number} number
   */
  lineAt(number) {
    return this.turns.findLast(({ stop }) => stop === number)?.text ?? "";
  }

  /**
   * The end of the next turn, or of the one before. Where turns are not known, one token on.
   * @param {number} number
   * @param {1 | -1} direction
   */
  nextStop(number, direction) {
    const earliest = this.turns[0]?.start ?? this.length;
    if (number + direction <= earliest) return number + direction;
    const stops = [earliest, ...this.turns.map(({ stop }) => stop), this.length];
    return (
      (direction > 0 ? stops.find((n) => n > number) : stops.findLast((n) => n < number)) ?? number
    );
  }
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
