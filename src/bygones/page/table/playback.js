/** Plays the server's states out one step at a time, at a pace that people can follow. */

import { pace } from "../board/motion.js";

/** @import {State, Step} from "../protocol.js" */

/** How long to dwell after a step, before the next. A forced one has a reason to be read. */
const PAUSES = { played: 350, spun: 450, forced: 1500, recorded: 0 };

/**
 * @typedef {object} Stage
 * @property {(state: State) => void} begin A state's steps are about to be told.
 * @property {(step: Step) => Promise<unknown>} perform Tell and animate a new step.
 * @property {(state: State, last: boolean) => void} settle Its steps are all told.
 */

export class Playback {
  /** @type {State[]} */
  #queue = [];
  #dwellUntil = 0;
  #skipping = false;
  busy = false;

  /**
   * @param {Stage} stage
   * @param {AbortSignal} signal
   */
  constructor(stage, signal) {
    this.stage = stage;
    this.signal = signal;
  }

  /** @param {State} state */
  async add(state) {
    this.#queue.push(state);
    if (this.busy) return;
    this.busy = true;
    try {
      while (this.#queue.length && !this.signal.aborted) await this.#playNext();
    } finally {
      this.busy = this.#skipping = false;
    }
  }

  /** Catch up with the server without pauses. */
  skip() {
    this.#skipping = this.busy;
  }

  /** The player has acted, so has seen enough of what went before. */
  carryOn() {
    this.#dwellUntil = 0;
  }

  get skipping() {
    return this.#skipping || !pace();
  }

  async #playNext() {
    const [state] = this.#queue;
    this.stage.begin(state);
    for (const step of state.steps) {
      if (step.scene) await this.#dwell();
      await this.stage.perform(step);
      // Whoever types in their own dice has seen what came up.
      const typed = state.table.own_dice && isChance(step);
      if (step.scene && !typed) this.#dwellUntil = performance.now() + PAUSES[step.how] * pace();
    }
    // Let the move be seen before the screen for passing the device covers it.
    if (state.you.handover !== null) await this.#dwell();
    this.#queue.shift();
    if (!this.signal.aborted) this.stage.settle(state, !this.#queue.length);
  }

  async #dwell() {
    const time = this.#dwellUntil - performance.now();
    if (time > 0 && !this.skipping) await new Promise((done) => setTimeout(done, time));
  }
}

/** @param {Step} step */
function isChance({ events }) {
  return ["spin", "draw"].includes(events[0]?.kind);
}
