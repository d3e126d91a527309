/** One visit to a table. It holds the model, tells the views of each change, and asks the service. */

import { isOffline, Refusal, send } from "../api.js";
import { SPIN } from "../board/picking.js";
import { messageOf, toast } from "../dialog.js";
import { borrow, forget, notesOn, secretFor, secretOf } from "../keyring.js";
import { Link } from "../link.js";
import { explainWait } from "../waiting.js";
import { language, t } from "../words.js";
import { caughtUp, modelOf, numberOf, received } from "./model.js";
import { nextStop, prepended } from "./story.js";

/** @import {Command, Hint, Moment, ServerMessage} from "../protocol.js" */
/** @import {Feedback, Model} from "./model.js" */

const WRONG_SECRET = 4403;
const STEPS_A_REQUEST = 500;
/** The messages whose way to the service and back is shown. */
const ACTS = ["move", "spin", "propose", "answer", "correct", "bot", "reopen", "reclaim"];

export class Store {
  /** @type {Model} It is there once `ready` is. Change it only by `update`. */
  model = /** @type {any} */ (null);
  /** @type {((model: Model, before: Model) => void)[]} */
  #views = [];
  #drawing = false;
  #opening = { resolve: () => {}, reject: (/** @type {Error} */ _) => {} };
  #stopWaiting = () => {};

  /**
   * @param {string} id
   * @param {AbortSignal} signal
   */
  constructor(id, signal) {
    this.id = id;
    this.signal = signal;
    this.secret = secretFor(id);
    /** @type {Promise<void>} */
    this.ready = new Promise((resolve, reject) => {
      this.#opening = { resolve, reject };
    });
    this.link = this.#connect();
    signal.addEventListener("abort", () => this.#stopWaiting());
  }

  get table() {
    return this.model.state.table;
  }

  /** @returns {import("../choice.js").Choice} */
  get choice() {
    const { game, players, rules, board } = this.table;
    return { game, players, options: rules, board: board ?? undefined };
  }

  /** @param {(model: Model, before: Model) => void} view Called now, and after each change. */
  subscribe(view) {
    this.#views.push(view);
    view(this.model, this.model);
  }

  /**
   * A view may call this too: every view sees one change through before the next.
   * @param {Partial<Model>} changes
   */
  update(changes) {
    let before = this.model;
    this.model = { ...before, ...changes };
    if (this.#drawing || this.signal.aborted) return;
    this.#drawing = true;
    try {
      for (let model = this.model; model !== before; [before, model] = [model, this.model])
        for (const view of this.#views) view(model, before);
    } finally {
      this.#drawing = false;
    }
  }

  /** @param {Feedback} feedback */
  tell(feedback) {
    this.update({ feedback: { ...feedback, length: this.model.state.length } });
  }

  /**
   * Ask the service for something, and show why if it will not. An act is never on its way twice.
   * @param {Command} command
   * @param {Parameters<Link["ask"]>[1]} [progress]
   * @returns {Promise<any>} The reply, or null.
   */
  async ask(command, progress) {
    const act = ACTS.includes(command.type) && JSON.stringify(command);
    if (act && this.model.sending.includes(act)) return null;
    if (act) this.update({ sending: [...this.model.sending, act] });
    try {
      return await this.link.ask(command, progress);
    } catch (error) {
      const rule = error instanceof Refusal ? error.rule : undefined;
      if (!isOffline(error)) this.tell({ refusal: true, text: messageOf(error), rule });
      else if (act && !this.signal.aborted)
        toast(t("That may not have been sent: the connection was lost."));
      return null;
    } finally {
      if (act) this.update({ sending: this.model.sending.filter((other) => other !== act) });
    }
  }

  /** @param {string} token */
  async play(token) {
    const { length: number, branch } = this.model.state;
    this.update({ feedback: null, ...caughtUp(this.model) });
    const reply = await this.ask(
      token === SPIN ? { type: "spin", number, branch } : { type: "move", token, number, branch },
    );
    if (!reply) this.update({ failedMoves: this.model.failedMoves + 1 });
    return Boolean(reply);
  }

  async hint() {
    const stop = this.#explainWait();
    this.tell({ text: t("Thinking…") });
    const thinking = this.model.feedback;
    /** @type {Hint | null} */
    const hint = await this.ask({ type: "hint" });
    stop();
    // Anything that has ended the wait, such as a move or a look back, has outdated the hint.
    if (this.model.feedback !== thinking) return;
    if (hint?.number !== numberOf(this.model)) return this.update({ feedback: null });
    const { gesture, reason } = hint;
    this.tell({ text: t("Hint: {move}. {reason}", { move: gesture.label, reason }), gesture });
  }

  /**
   * Show the position after so many tokens; at the end or beyond it, the present.
   * @param {number} wanted
   * @param {{token: string, text: string}} [better] A move to show there, beside the one played.
   */
  async lookAt(wanted, better) {
    const number = Math.max(0, wanted);
    const present = { lookingAt: null, past: null, feedback: null };
    if (number >= this.model.state.length) return this.update(present);
    this.update({ lookingAt: number, ...caughtUp(this.model) });
    /** @type {Moment | null} */
    const past = await this.ask({ type: "frame", number, show: better?.token });
    if (number !== this.model.lookingAt) return;
    if (!past) return this.update({ lookingAt: this.model.past?.number ?? null });
    this.update({ past, feedback: null });
    if (better) this.tell({ text: better.text });
  }

  /** @param {1 | -1} direction A turn forward, or back. */
  step(direction) {
    return this.lookAt(nextStop(this.model.story, numberOf(this.model), direction));
  }

  /** Fetch the steps that come before those known. */
  async fetchEarlier() {
    const stop = this.model.story.first;
    const reply = await this.ask({ type: "log", start: Math.max(0, stop - STEPS_A_REQUEST), stop });
    const { story } = this.model;
    if (reply && stop === story.first) this.update({ story: prepended(story, reply) });
  }

  /** The game's record, with what is hidden from this device left out. */
  async record() {
    const headers = this.secret ? { Authorization: `Bearer ${this.secret}` } : undefined;
    return (await send(`tables/${this.id}/record`, undefined, { headers })).blob();
  }

  /** @returns {Link} */
  #connect() {
    const hello = () => ({ type: "hello", secret: this.secret, language });
    const connected = (/** @type {boolean} */ up) =>
      this.model?.offline === up && this.update({ offline: !up });
    /** @param {number} code */
    const refused = (code) => {
      if (code === WRONG_SECRET && this.secret) return this.#watchOnly();
      if (this.model) this.update({ gone: true });
      else this.#opening.reject(new Error(t("That table is gone.")));
    };
    const on = { heard: this.#hear.bind(this), connected, refused };
    return new Link(`tables/${this.id}/socket`, hello, on, this.signal);
  }

  #watchOnly() {
    if (this.secret === secretOf(this.id)) forget(this.id);
    else borrow(null);
    this.secret = undefined;
    this.link = this.#connect();
    toast(t("This device has no seat at this table, so you are watching."));
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    if (this.model) this.update({ offline: false, ...received(this.model, message) });
    if (message.type !== "state") return;
    this.model ??= { ...modelOf(message), resigning: notesOn(this.id).resigning };
    this.#opening.resolve();
    this.#stopWaiting();
    const { table, frame } = message;
    const thinking = !table.result && table.seats[frame.view.turn].kind === "bot";
    if (thinking) this.#stopWaiting = this.#explainWait();
  }

  #explainWait() {
    return explainWait((delay) => delay !== this.model.delay && this.update({ delay }));
  }
}
