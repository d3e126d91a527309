/** The position editor's one state: the draft, those before it, and the edits on their way. */

/** @import {Edited} from "../protocol.js" */
/** @typedef {{text?: string | null, control?: string, value?: string}} Change A null text is the opening. */
/** @typedef {Edited & {opening?: boolean}} Draft */

export class Drafting {
  /** Why the last edit failed. What was typed for it stays on show, and is not in the draft. */
  refusal = "";
  /** @type {Draft[]} */
  #earlier = [];
  /** @type {Promise<unknown>} Edits take turns, so that quick taps all count. */
  #last = Promise.resolve();
  #waiting = 0;

  /**
   * @param {Draft} draft
   * @param {(change: Change) => Promise<Edited>} ask
   * @param {() => unknown} changed
   */
  constructor(draft, ask, changed) {
    this.draft = draft;
    this.ask = ask;
    this.changed = changed;
  }

  /** Whether the draft holds all that the user has entered, so that the fields may show it. */
  get isCurrent() {
    return !this.#waiting && !this.refusal;
  }

  get problem() {
    return this.refusal || this.draft.problem;
  }

  /** The checked position once all edits are in, or null while there is a problem. */
  async position() {
    while (this.#waiting) await this.#last;
    return this.refusal ? null : this.draft.position;
  }

  /** @param {Change} change */
  edit(change) {
    return this.#inTurn(async () => {
      try {
        const draft = await this.ask({ text: this.draft.text, ...change });
        this.#earlier.push(this.draft);
        [this.draft, this.refusal] = [{ ...draft, opening: change.text === null }, ""];
      } catch (error) {
        this.refusal = error instanceof Error ? error.message : String(error);
      }
    });
  }

  get canUndo() {
    return Boolean(this.#waiting || this.refusal || this.#earlier.length);
  }

  undo() {
    return this.#inTurn(() => {
      if (!this.refusal) this.draft = this.#earlier.pop() ?? this.draft;
      this.refusal = "";
    });
  }

  /** @param {() => unknown} work */
  #inTurn(work) {
    this.#waiting++;
    this.#last = this.#last.then(work).then(() => {
      this.#waiting--;
      this.changed();
    });
    return this.#last;
  }
}
