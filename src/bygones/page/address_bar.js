/** Has the address follow a view, so that Back, a reload and a bookmark all find the last change. */

import { go, rewriteAddress } from "./router.js";

/** Safari allows 100 changes in 30 seconds. Past `AT_ONCE` of them, each waits for a pause. */
const [WINDOW, AT_ONCE, PAUSE] = [30_000, 30, 500];

/** @type {number[]} When the address was changed. */
let changes = [];

export class AddressBar {
  #timer = 0;
  /** @type {(() => void) | null} */
  #waiting = null;

  /** @param {AbortSignal} signal Aborted when the view is left. */
  constructor(signal) {
    this.signal = signal;
  }

  /**
   * @param {string} address
   * @param {() => unknown} [shown] Called once the bar has it.
   */
  show(address, shown) {
    clearTimeout(this.#timer);
    this.#waiting = () => {
      this.#waiting = null;
      if (this.signal.aborted) return;
      if (address !== location.hash) changes.push(Date.now());
      rewriteAddress(address);
      shown?.();
    };
    changes = changes.filter((time) => time > Date.now() - WINDOW);
    if (changes.length < AT_ONCE) this.#waiting();
    else this.#timer = setTimeout(() => this.#waiting?.(), PAUSE);
  }

  /** @param {string} address Another view's. */
  leaveFor(address) {
    this.#waiting?.();
    if (!this.signal.aborted) go(address); // Back may have been quicker than a request
  }
}
