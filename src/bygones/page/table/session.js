/** One visit to a table: what the server has last said, and the way to ask it for more. */

import { Refusal, send } from "../api.js";
import { messageOf, toast } from "../dialog.js";
import { forget, secretOf } from "../keyring.js";
import { nextState } from "../patches.js";
import { explainWait } from "../waiting.js";
import { Link } from "./link.js";

/** @import {Activity, Presence, ServerMessage, State, Table} from "../protocol.js" */

/** @typedef {{text: string, rule?: number, refusal?: boolean}} Remark */

/**
 * @typedef {object} Watcher
 * @property {(state: State) => void} heard A new state has come, whole.
 * @property {() => void} changed Something else has changed, such as who is connected.
 * @property {(remark: Remark) => void} tell Words for the prompt bar.
 * @property {(text: string) => void} say Words for a screen reader.
 * @property {(code: number) => void} refused
 */

const WRONG_SECRET = 4403;
/** The messages whose way to the server and back is shown. */
const ACTS = ["move", "spin", "propose", "answer", "correct", "bot", "reopen", "reclaim"];

export class Session {
  /** @type {State | null} The newest state. The board may still be catching up with it. */
  state = null;
  /** @type {Presence} */
  presence = { type: "presence", connected: [], spectators: 0 };
  /** @type {Activity[]} The table's own log. It is a new array whenever it changes. */
  activity = [];
  offline = false;
  /** Why the server is slow, if it has said. */
  delay = "";
  /** @type {((message: ServerMessage) => void)[]} Each is given all that is not a reply. */
  listeners = [];
  #unanswered = 0;
  #stopWaiting = () => {};

  /**
   * @param {Table} table
   * @param {Watcher} watcher
   * @param {AbortSignal} signal
   */
  constructor(table, watcher, signal) {
    this.table = table;
    this.watcher = watcher;
    this.signal = signal;
    this.secret = secretOf(table.id);
    this.link = this.#connect();
    signal.addEventListener("abort", () => this.#stopWaiting());
  }

  /** @returns {import("../choice.js").Choice} */
  get choice() {
    const { game, players, rules, board } = this.table;
    return { game, players, options: rules, board: board ?? undefined };
  }

  /** Whether a move, or another act, is on its way to the server. */
  get sending() {
    return this.#unanswered > 0;
  }

  /**
   * Ask the server for something, and show why if it will not.
   * @param {Parameters<Link["ask"]>} question
   * @returns {Promise<any>} The reply, or null after a refusal.
   */
  async ask(...question) {
    const acting = ACTS.includes(question[0].type);
    if (acting) this.#count(1);
    try {
      return await this.link.ask(...question);
    } catch (error) {
      const rule = error instanceof Refusal ? error.rule : undefined;
      if (!isOffline(error)) this.watcher.tell({ refusal: true, text: messageOf(error), rule });
      else if (acting) toast("That may not have been sent: the connection was lost.");
      return null;
    } finally {
      if (acting) this.#count(-1);
    }
  }

  /** The game's record, with what is hidden from this device left out. */
  async record() {
    const headers = this.secret ? { Authorization: `Bearer ${this.secret}` } : undefined;
    return (await send(`tables/${this.table.id}/record`, undefined, { headers })).blob();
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

  /** @param {ServerMessage} message */
  heard(message) {
    if (message.type === "state" || message.type === "patch") {
      this.#take(nextState(this.state, message));
    } else if (message.type === "presence") {
      this.presence = message;
      this.watcher.changed();
    } else if (message.type === "activity") {
      this.activity = message.fresh ? [...this.activity, ...message.lines] : message.lines;
      this.watcher.changed();
    }
    for (const listener of this.listeners) listener(message);
  }

  /** @param {boolean} up */
  connected(up) {
    if (this.offline !== up) return;
    this.offline = !up;
    this.watcher.say(up ? "The connection is back." : "The connection is lost. Trying again.");
    this.watcher.changed();
  }

  /** @param {number} code */
  refused(code) {
    if (code !== WRONG_SECRET || !this.secret) return this.watcher.refused(code);
    forget(this.table.id);
    this.secret = undefined;
    this.link = this.#connect();
    toast("This device has no seat at this table, so you are watching.");
  }

  #connect() {
    const hello = () => ({ type: "hello", secret: this.secret, protocol: 2 });
    return new Link(`tables/${this.table.id}/socket`, hello, this, this.signal);
  }

  /** @param {State} state */
  #take(state) {
    const { table, frame } = state;
    this.state = state;
    this.table = table;
    this.connected(true);
    this.#stopWaiting();
    const thinking = !table.result && table.seats[frame.view.turn].kind === "bot";
    if (thinking) this.#stopWaiting = this.explainWait();
    this.watcher.heard(state);
  }

  /** @param {1 | -1} change */
  #count(change) {
    this.#unanswered += change;
    this.watcher.changed();
  }
}

/** @param {unknown} error */
export function isOffline(error) {
  return error instanceof Refusal && error.code === "offline";
}
