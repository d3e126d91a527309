/** Asks the server for the best lines: a glance first, then a longer look, and more on request. */

import { request } from "../api.js";
import { messageOf } from "../dialog.js";
import { recall, remember } from "../memory.js";
import { explainWait } from "../waiting.js";

/** @import {Evaluation} from "../protocol.js" */
/** @import {Node} from "./tree.js" */

const SECONDS = [0.2, 1, 8];
const UNASKED = 2;
/** Stepping through a game asks nothing about the positions passed within this many milliseconds. */
const SETTLING = 150;

export class Engine {
  on = recall("analysis.on", true);
  problem = "";
  /** Why the server is slow, if it has said. */
  delay = "";
  /** @type {WeakMap<Node, {evaluation: Evaluation, looks: number}>} */
  #known = new WeakMap();
  /** @type {Node | null} */
  #node = null;
  #wanted = UNASKED;
  /** @type {{looks: number, stop: AbortController} | null} The one request on its way. */
  #asking = null;
  #timer = 0;

  /**
   * @param {(node: Node) => object} variation The request that names a node's position.
   * @param {() => void} changed
   * @param {AbortSignal} signal
   */
  constructor(variation, changed, signal) {
    this.variation = variation;
    this.changed = changed;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#asking?.stop.abort());
  }

  get evaluation() {
    return this.on && this.#node ? this.#known.get(this.#node)?.evaluation : undefined;
  }

  get thinking() {
    return this.on && !this.problem && this.#looks < this.#wanted;
  }

  get canGoDeeper() {
    return this.on && !this.thinking && this.#looks < SECONDS.length;
  }

  /** @param {Node} node */
  turnTo(node) {
    [this.#node, this.#wanted, this.problem] = [node, UNASKED, ""];
    clearTimeout(this.#timer);
    // Stopping a search costs the server its worker, so a short one is left to finish.
    if (this.#asking && this.#asking.looks >= UNASKED) this.#asking.stop.abort();
    this.#timer = setTimeout(() => this.#look(), SETTLING);
  }

  goDeeper() {
    [this.#wanted, this.problem] = [this.#looks + 1, ""];
    this.#look();
    this.changed();
  }

  toggle() {
    this.on = !this.on;
    remember("analysis.on", this.on);
    this.#look();
    this.changed();
  }

  get #looks() {
    return (this.#node && this.#known.get(this.#node)?.looks) ?? 0;
  }

  async #look() {
    const [node, looks] = [this.#node, this.#looks];
    if (!node || !this.thinking || this.#asking || this.signal.aborted) return;
    const stop = new AbortController();
    this.#asking = { looks, stop };
    const answered = explainWait((delay) => {
      if (delay === this.delay) return;
      this.delay = delay;
      this.changed();
    });
    try {
      const body = { ...this.variation(node), seconds: SECONDS[looks] };
      /** @type {Evaluation} */
      const evaluation = await request("analysis/lines", body, { signal: stop.signal });
      const settled = evaluation.lines.length > 0 && evaluation.lines.every((it) => it.proved);
      this.#known.set(node, { evaluation, looks: settled ? SECONDS.length : looks + 1 });
    } catch (error) {
      if (node === this.#node && !stop.signal.aborted) this.problem = messageOf(error);
    }
    this.#asking = null;
    answered();
    if (node === this.#node && !this.signal.aborted) this.changed();
    this.#look();
  }
}
