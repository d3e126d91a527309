/** What is on show at a table: the server's states played out, or an earlier position. */

import { Board } from "../board/board.js";
import { BARE } from "../board/drawing.js";
import { play as sound } from "../sound.js";
import { Playback } from "./playback.js";
import { Session } from "./session.js";
import { newsOf, Story, textOf } from "./story.js";

/** @import {Hint, Moment, Panel, State, Step, Table} from "../protocol.js" */
/** @import {Remark} from "./session.js" */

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
  story = new Story();
  /** @type {Step | null} The step that is being played out. */
  acting = null;
  /** @type {Moment | null} The earlier position that the user is looking at. */
  moment = null;
  /** @type {Remark | null} */
  remark = null;
  /** @type {State | null} The state that the remark is about, until the board catches up. */
  #remarkAwaits = null;
  /** What led to the position on show. */
  caption = "";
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
    return this.#wanted ?? this.story.length;
  }

  get scene() {
    return (this.moment?.frame ?? this.acting ?? this.state?.frame)?.scene ?? BARE;
  }

  /** The result, unless the board is at an earlier position or still on its way to the end. */
  get result() {
    return this.moment || this.acting ? null : this.table.result;
  }

  /** @param {string} token */
  async play(token) {
    const turn = { number: this.state?.length, branch: this.state?.branch };
    const message = token === SPIN ? { type: "spin" } : { type: "move", token };
    this.playback.carryOn();
    this.remark = null;
    const reply = await this.session.ask({ ...message, ...turn });
    if (!reply && !this.playback.busy) this.#showPresent();
    this.watcher.changed();
  }

  async hint() {
    const stop = this.session.explainWait();
    const thinking = { text: "Thinking…" };
    this.tell(thinking);
    /** @type {Hint | null} */
    const hint = await this.session.ask({ type: "hint" });
    stop();
    if (this.remark === thinking) this.remark = null;
    if (!hint || hint.number !== this.number) return this.watcher.changed();
    this.board.pointOut(hint.gesture);
    this.tell({ text: `Hint: ${hint.gesture.label}. ${hint.reason}` });
  }

  /**
   * Show the position after so many tokens; at the end, the present.
   * @param {number} number
   * @param {{token: string, text: string}} [better] A move to show there, beside the one played.
   */
  async lookAt(number, better) {
    const { story, board } = this;
    const [before, wanted] = [this.number, Math.max(0, Math.min(number, story.length))];
    this.playback.skip();
    this.#wanted = wanted < story.length ? wanted : null;
    board.offer(null);
    /** @type {Moment | null} */
    const moment = await this.session.ask({ type: "frame", number: wanted, show: better?.token });
    if (wanted !== this.number) return;
    if (!moment) this.#wanted = null;
    this.moment = this.#wanted === null ? null : moment;
    if (moment) this.remark = better ? { text: better.text } : null;
    const events = story.eventsBefore(this.number) ?? moment?.step?.events ?? [];
    this.caption = story.lineAt(this.number) || textOf(events);
    this.watcher.say(better?.text ?? this.caption);
    this.watcher.changed();
    const scene = moment?.frame.scene ?? BARE;
    const onward = moment?.step && wanted > before && before >= story.turnStart(wanted);
    if (onward && !better) await board.animate(scene, story.eventsOf(before, wanted));
    if (wanted !== this.number && moment) return;
    if (!this.moment) return this.#showPresent();
    board.show(scene, better ? [] : events);
    if (better) board.pointOut(this.moment.gesture, this.moment.played);
  }

  /**
   * Go a turn forward or back.
   * @param {1 | -1} direction
   */
  step(direction) {
    return this.lookAt(this.story.nextStop(this.number, direction));
  }

  returnToPresent() {
    return this.lookAt(this.story.length);
  }

  /** Fetch the steps that come before those known. */
  async fetchEarlier() {
    const stop = this.story.first;
    const start = Math.max(0, stop - STEPS_A_REQUEST);
    const reply = stop && (await this.session.ask({ type: "log", start, stop }));
    if (reply && stop === this.story.first) this.story.prepend(reply);
    this.watcher.changed();
  }

  // What the session reports.

  /** @param {State} state */
  heard(state) {
    this.playback.add(state);
  }

  changed() {
    const idle = !this.playback.busy && this.#wanted === null;
    if (idle && this.#offered !== this.#situation) this.#showPresent();
    this.watcher.changed();
  }

  /** @param {Remark} remark */
  tell(remark) {
    this.remark = remark;
    const { state } = this.session;
    this.#remarkAwaits = state === this.state ? null : state;
    if (remark.refusal) sound("refusal");
    this.watcher.say(remark.text);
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
  begin(state) {
    this.story.begin(state);
    const same = state.branch === this.state?.branch && state.you.viewer === this.state.you.viewer;
    if (!same) this.moment = this.#wanted = null;
  }

  /** @param {Step} step */
  async perform(step) {
    const isNew = this.state && step.number >= this.state.length;
    if (isNew) this.watcher.say(textOf(newsOf(step)));
    if (!isNew || !step.scene || this.#wanted !== null || this.playback.skipping)
      return this.story.add(step);
    this.acting = step;
    if (!this.remark?.refusal || step.how !== "played") this.#outdateRemark();
    const moving = this.board.animate(step.scene, step.events);
    // A spin's result is not told until the pointer has stopped.
    if (step.events.some(({ kind }) => kind === "spin")) {
      this.watcher.changed();
      await moving;
    }
    this.story.add(step);
    if (!this.moment) this.caption = this.story.lineAt(step.number + 1) || textOf(step.events);
    this.watcher.changed();
    await moving;
  }

  /**
   * @param {State} state
   * @param {boolean} last
   */
  settle(state, last) {
    const before = this.state;
    this.state = state;
    this.table = state.table;
    this.story.end();
    if (last) this.acting = null;
    if (this.#wanted === null) {
      const { length } = state;
      this.caption = this.story.lineAt(length) || textOf(this.story.eventsOf(length - 1, length));
      if (before?.length !== length) this.#outdateRemark();
      if (last && this.#offered !== this.#situation) {
        this.#showPresent();
        this.watcher.say(state.table.result?.text ?? state.frame.prompt);
      }
    }
    if (state === this.#remarkAwaits) this.#remarkAwaits = null;
    this.watcher.arrived(state, before);
    this.watcher.changed();
  }

  /** Only what happens after a remark ends it, however late the board shows what came before. */
  #outdateRemark() {
    if (!this.#remarkAwaits) this.remark = null;
  }

  /** Changes whenever the board must be drawn and offered anew, and not when someone is renamed. */
  get #situation() {
    const { branch, length, you, turn, table } = this.state ?? {};
    return String([branch, length, you?.viewer, turn?.seat, !table?.result, this.session.offline]);
  }

  #showPresent() {
    if (!this.state) return;
    const { frame, turn, length } = this.state;
    this.#offered = this.#situation;
    this.board.show(frame.scene ?? BARE, this.story.eventsBefore(length) ?? []);
    if (!turn || this.session.offline || wantsEntry(this.state)) return;
    const spin = { token: SPIN, label: turn.spin ?? "", picks: [], confirm: "", covers: [] };
    this.board.offer({
      gestures: turn.spin ? [spin] : turn.gestures,
      play: (token) => this.play(token),
      stray: (picks) => this.session.ask({ type: "explain", picks }),
      prompted: (prompt) => {
        this.remark = null;
        this.watcher.say(prompt);
        this.watcher.changed();
      },
    });
  }
}

/**
 * Whether this device is to enter what its own dice gave.
 * @param {State | null} state
 */
export function wantsEntry(state) {
  return Boolean(
    state?.table.own_dice && state.turn && state.frame.view.to_move !== state.turn.seat,
  );
}
