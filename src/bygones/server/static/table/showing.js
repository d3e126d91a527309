/** What is on show at a table: the server's states played out, or an earlier position. */

import { Board } from "../board/board.js";
import { BARE } from "../board/drawing.js";
import { eventsOf, isSpin, movesOf, textOf } from "./moves.js";
import { Playback } from "./playback.js";
import { Session } from "./session.js";

/** @import {GameEvent, Panel} from "../board/types.js" */
/** @import {Moment, State, Step, Table} from "./types.js" */

/** @typedef {{text: string, rule?: number, refusal?: boolean}} Remark */

/**
 * @typedef {object} Watcher
 * @property {() => void} changed
 * @property {(state: State, before: State | null) => void} arrived A new state is on show.
 * @property {(text: string) => void} say Words for a screen reader.
 * @property {(code: number) => void} refused
 */

const SPIN = "(spin)";
const STEPS_A_REQUEST = 500;

export class Showing {
  /** @type {State | null} The state on show. While steps are played out, the server is ahead. */
  state = null;
  /** @type {Step[]} The latest steps, up to the one on show. */
  steps = [];
  /** How many tokens have been told. */
  length = 0;
  /** @type {Step | null} The step that is being played out. */
  acting = null;
  /** @type {Moment | null} The earlier position that the user is looking at. */
  moment = null;
  /** @type {Remark | null} */
  remark = null;
  /** @type {number | null} The position last asked for; null for the present. */
  #wanted = null;
  #offered = "";

  /**
   * @param {Table} table
   * @param {Panel[]} panels
   * @param {Watcher} watcher
   * @param {AbortSignal} signal
   */
  constructor(table, panels, watcher, signal) {
    this.table = table;
    this.watcher = watcher;
    this.board = new Board(panels);
    this.playback = new Playback(this, signal);
    this.session = new Session(table, this, signal);
  }

  /** How many tokens lead to the position on show, or to the one that is on its way. */
  get number() {
    return this.#wanted ?? this.length;
  }

  get scene() {
    return (this.moment?.frame ?? this.acting ?? this.state?.frame)?.scene ?? BARE;
  }

  /** @returns {GameEvent[]} What led to the position on show: a move, with any draws after it. */
  get latest() {
    const told = this.steps.filter(({ number }) => number < (this.moment?.number ?? this.length));
    const move = movesOf(told).at(-1);
    return move ? eventsOf(move) : (this.moment?.step?.events ?? []);
  }

  /** @param {Remark} remark */
  tell(remark) {
    this.remark = remark;
    this.watcher.say(remark.text);
    this.watcher.changed();
  }

  /** @param {string} token */
  async play(token) {
    const turn = { number: this.state?.length, branch: this.state?.branch };
    const message = token === SPIN ? { type: "spin" } : { type: "move", token };
    this.playback.carryOn();
    const reply = await this.ask({ ...message, ...turn });
    if (!reply && !this.playback.busy) this.#showPresent();
  }

  async hint() {
    const stop = this.session.explainWait();
    this.tell({ text: "Thinking…" });
    const hint = await this.ask({ type: "hint" });
    stop();
    if (!hint || hint.number !== this.number) return;
    this.board.pointOut(hint.gesture);
    this.tell({ text: `Hint: ${hint.gesture?.label ?? hint.token}. ${hint.reason}` });
  }

  /**
   * Show the position after so many tokens; at the end, the present.
   * @param {number} number
   * @param {{token: string, text: string}} [better] A move to point out there.
   */
  async lookAt(number, better) {
    const [before, wanted] = [this.number, Math.max(0, Math.min(number, this.length))];
    this.playback.skip();
    this.#wanted = wanted < this.length ? wanted : null;
    this.board.offer(null);
    /** @type {Moment | null} */
    const moment = await this.ask({ type: "frame", number: wanted, show: better?.token });
    if (wanted !== this.number) return;
    if (!moment) this.#wanted = null;
    this.moment = this.#wanted === null ? null : moment;
    this.remark = better ? { text: better.text } : null;
    this.watcher.say(better?.text ?? textOf(this.latest));
    this.watcher.changed();
    const scene = moment?.frame.scene ?? BARE;
    if (moment?.step && wanted > before && !better) await this.board.animate(scene, this.latest);
    if (wanted !== this.number) return;
    if (!this.moment) return this.#showPresent();
    this.board.show(scene, this.latest);
    this.board.pointOut(this.moment.gesture);
  }

  /** Fetch the steps that come before those known. */
  async fetchEarlier() {
    const stop = this.steps[0]?.number ?? this.length;
    const start = Math.max(0, stop - STEPS_A_REQUEST);
    const reply = stop && (await this.ask({ type: "log", start, stop }));
    if (reply && stop === (this.steps[0]?.number ?? this.length))
      this.steps = [...reply.steps, ...this.steps];
    this.watcher.changed();
  }

  get choice() {
    return this.session.choice;
  }
  get offline() {
    return this.session.offline;
  }
  get presence() {
    return this.session.presence;
  }
  get delay() {
    return this.session.delay;
  }
  /** @param {Parameters<Session["ask"]>} question */
  ask(...question) {
    return this.session.ask(...question);
  }

  // What the session reports.

  /** @param {State} state */
  heard(state) {
    this.playback.add(state);
  }
  changed() {
    if (this.offline && !this.playback.busy && !this.moment) this.#showPresent();
    this.watcher.changed();
  }
  /** @param {string} text */
  say(text) {
    this.watcher.say(text);
  }
  /** @param {number} code */
  refused(code) {
    this.watcher.refused(code);
  }

  // What the playback asks for.

  /** @param {State} state */
  begin({ start, branch, you }) {
    const unbroken = start <= this.length;
    this.steps = unbroken ? this.steps.filter(({ number }) => number < start) : [];
    this.length = start;
    const same = branch === this.state?.branch && you.viewer === this.state.you.viewer;
    if (!same) this.moment = this.#wanted = null;
  }

  /** @param {Step} step */
  async perform(step) {
    this.steps.push(step);
    this.length = step.number + 1;
    if (!this.state || step.number < this.state.length) return;
    this.watcher.say(textOf(step.events));
    if (!step.scene || this.#wanted !== null || this.playback.skipping) return;
    this.acting = step;
    this.remark = null;
    const moving = this.board.animate(step.scene, step.events);
    // A spin's result is not told until the pointer has stopped.
    if (!isSpin(step)) this.watcher.changed();
    await moving;
    this.watcher.changed();
  }

  /**
   * @param {State} state
   * @param {boolean} last
   */
  settle(state, last) {
    const before = this.state;
    this.state = state;
    this.table = state.table;
    if (last) this.acting = null;
    const fresh = last && this.#offered !== this.#situation;
    if (fresh && this.#wanted === null) {
      if (before?.length !== state.length) this.remark = null;
      this.#showPresent();
      this.watcher.say(state.table.result?.text ?? state.frame.prompt);
    }
    this.watcher.arrived(state, before);
    this.watcher.changed();
  }

  /** Changes whenever the board must be drawn and offered anew, and not when someone is renamed. */
  get #situation() {
    const { branch, length, you, turn, table } = this.state ?? {};
    return String([branch, length, you?.viewer, turn?.seat, table?.result?.text, this.offline]);
  }

  #showPresent() {
    if (!this.state) return;
    const { frame, turn } = this.state;
    this.#offered = this.#situation;
    this.board.show(frame.scene ?? BARE, this.latest);
    if (!turn || this.offline) return;
    const spin = { token: SPIN, label: turn.spin ?? "", picks: [], confirm: "", covers: [] };
    this.board.offer({
      gestures: turn.spin ? [spin] : turn.gestures,
      play: (token) => this.play(token),
      stray: (picks) => this.ask({ type: "explain", picks }),
    });
  }
}
