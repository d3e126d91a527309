/** Narrows the legal gestures down, pick by pick. It knows nothing of games or of the screen. */

/** @import {Gesture} from "./types.js" */

export class Picking {
  /** @type {string[]} */
  picks = [];
  /** The first letter of the label, where there are too many buttons to show at once. */
  initial = "";

  /**
   * @param {Gesture[]} gestures
   * @param {(id: string) => boolean} holdsPiece
   */
  constructor(gestures, holdsPiece) {
    this.gestures = gestures;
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

  /** The gestures that need no further pick: at the start, the plain buttons. */
  get whole() {
    return this.#open.filter(
      (gesture) =>
        gesture.picks.length === this.picks.length && gesture.label.startsWith(this.initial),
    );
  }

  /** The gesture to play at once, if the picks leave no choice and nothing to confirm. */
  get settled() {
    const [gesture, ...others] = this.#open;
    const sure = gesture && others.every((other) => other.token === gesture.token);
    return sure && this.picks.length && !this.next.length && !gesture.confirm ? gesture : null;
  }

  get begun() {
    return this.picks.length > this.given || this.initial !== "";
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
    this.initial = "";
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
