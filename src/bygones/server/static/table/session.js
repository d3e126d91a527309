/** One visit to a table: what the server has last said, and the way to ask it for more. */

import { Refusal } from "../api.js";
import { messageOf } from "../dialog.js";
import { secretOf } from "../keyring.js";
import { explainWait } from "../waiting.js";
import { Link } from "./link.js";

/** @import {Presence, State, Table} from "./types.js" */

/** @typedef {{text: string, rule?: number, refusal?: boolean}} Remark */

/**
 * @typedef {object} Watcher
 * @property {(state: State) => void} heard A new state has come, whole.
 * @property {() => void} changed Something else has changed, such as who is connected.
 * @property {(remark: Remark) => void} tell Words for the prompt bar.
 * @property {(text: string) => void} say Words for a screen reader.
 * @property {(code: number) => void} refused
 */

export class Session {
  /** @type {State | null} The newest state. The board may still be catching up with it. */
  state = null;
  /** @type {Presence} */
  presence = { connected: [], spectators: 0 };
  offline = false;
  /** Whether a move is on its way to the server. */
  sending = false;
  /** Why the server is slow, if it has said. */
  delay = "";
  #stopWaiting = () => {};

  /**
   * @param {Table} table
   * @param {Watcher} watcher
   * @param {AbortSignal} signal
   */
  constructor(table, watcher, signal) {
    this.table = table;
    this.watcher = watcher;
    this.link = new Link(table.id, secretOf(table.id), this, signal);
    signal.addEventListener("abort", () => this.#stopWaiting());
  }

  /** @returns {import("../choice.js").Choice} */
  get choice() {
    const { game, players, rules, board } = this.table;
    return { game, players, options: rules, board: board ?? undefined };
  }

  /**
   * Ask the server for something, and show why if it will not.
   * @param {Parameters<Link["ask"]>} question
   * @returns {Promise<any>} The reply, or null after a refusal.
   */
  async ask(...question) {
    try {
      return await this.link.ask(...question);
    } catch (error) {
      const rule = error instanceof Refusal ? error.rule : undefined;
      if (!this.offline) this.watcher.tell({ refusal: true, text: messageOf(error), rule });
      return null;
    }
  }

  /** Keep `delay` up to date, until the function that this returns is called. */
  explainWait() {
    return explainWait((delay) => {
      if (delay === this.delay) return;
      this.delay = delay;
      this.watcher.changed();
    });
  }

  // What the link reports.

  /** @param {State} state */
  heard(state) {
    const { table, frame } = state;
    this.offline = false;
    this.state = state;
    this.table = table;
    this.#stopWaiting();
    const thinking = !table.result && table.seats[frame.view.turn].kind === "bot";
    if (thinking) this.#stopWaiting = this.explainWait();
    this.watcher.heard(state);
  }

  /** @param {Presence} presence */
  counted(presence) {
    this.presence = presence;
    this.watcher.changed();
  }

  lost() {
    if (!this.offline) this.watcher.say("The connection is lost. Trying again.");
    this.offline = true;
    this.watcher.changed();
  }

  /** @param {number} code */
  refused(code) {
    this.watcher.refused(code);
  }
}
