/** Narrows the legal gestures down, pick by pick. It knows nothing of games or of the screen. */

/** @import {Gesture} from "../protocol.js" */

/** The token of the button that leaves the next one to chance. */
export const SPIN = "(spin)";

/**
 * One that the page makes up itself. With no picks it is a button.
 * @type {(token: string, label: string, picks?: string[]) => Gesture}
 */
export function plainGesture(token, label, picks = []) {
  const unused = { confirm: "", covers: [], badges: [], prompts: [], row: false, score: null };
  return { token, label, picks, ...unused };
}

export class Picking {
  /** @type {string[]} */
  picks = [];

  /**
   * @param {Gesture[]} gestures
   * @param {(id: string) => boolean} holdsPiece
   */
  constructor(gestures, holdsPiece) {
    const backwards = gestures
      .filter(({ row }) => row)
      .map((row) => ({ ...row, picks: [...row.picks].reverse() }));
    this.gestures = [...gestures, ...backwards];
    /** Whether the picks are the ends of rows, between which nothing travels. */
    this.row = backwards.length > 0;
    this.holdsPiece = holdsPiece;
    this.restart();
    /** How many picks were made for the player, before any of their own. */
    this.given = this.picks.length;
  }

  /** What may be picked now. */
  get next() {
    return distinct(this.#open.map((gesture) => gesture.picks[this.picks.length]));
  }

  /** What may be picked to begin afresh. */
  get first() {
    return distinct(this.gestures.map((gesture) => gesture.picks[0]));
  }

  /** The gestures that need no further pick, one for each token: at the start, the plain buttons. */
  get whole() {
    const ended = this.#open.filter((gesture) => gesture.picks.length === this.picks.length);
    return [...new Map(ended.map((gesture) => [gesture.token, gesture])).values()];
  }

  /** The gesture that has been made, if the picks leave no choice. */
  get made() {
    const [gesture, ...others] = this.whole;
    return this.picks.length && !others.length && !this.next.length ? gesture : undefined;
  }

  get begun() {
    return this.picks.length > this.given;
  }

  /** What to tell the player while the next pick is awaited; "" if nothing particular. */
  get prompt() {
    const { length } = this.picks;
    return agreed(this.#open.filter(({ picks }) => picks[length]).map((it) => it.prompts[length]));
  }

  /**
   * The gestures that picking this next would go on with.
   * @param {string} id
   */
  through(id) {
    return this.#open.filter(({ picks }) => picks[this.picks.length] === id);
  }

  /**
   * The few characters to show on a target: a count, or the score of the row that it would end.
   * @param {string} id
   */
  badge(id) {
    const { length } = this.picks;
    const score = (/** @type {Gesture} */ it) => (length && it.score != null ? `+${it.score}` : "");
    return agreed(this.through(id).map((it) => it.badges[length] || score(it)));
  }

  /**
   * Go on with `id`, or begin afresh with it. Picking the last pick again takes it back.
   * @param {string} id
   * @returns {boolean} Whether it meant anything.
   */
  pick(id) {
    if (this.next.includes(id)) this.picks.push(id);
    else if (id === this.picks.at(-1)) this.picks.pop();
    else if (this.first.includes(id)) this.picks = [id];
    else return false;
    this.#liftOnlyPiece();
    return true;
  }

  restart() {
    this.picks = [];
    this.#liftOnlyPiece();
  }

  get #open() {
    return this.gestures.filter(({ picks }) => this.picks.every((id, n) => picks[n] === id));
  }

  /** When one piece alone can move, the player only has to say where. */
  #liftOnlyPiece() {
    const [only, ...others] = this.next;
    const goesOn = this.#open.every(({ picks }) => picks.length > this.picks.length + 1);
    if (only && !others.length && goesOn && this.holdsPiece(only)) this.picks.push(only);
  }
}

/** @param {(string | undefined)[]} ids */
function distinct(ids) {
  return [...new Set(ids)].filter((id) => id !== undefined);
}

/**
 * The text, if all are the same.
 * @param {(string | undefined)[]} texts
 */
function agreed([text = "", ...others]) {
  return others.every((other) => other === text) ? text : "";
}
