/** A guided first game. The server has played it through; the learner makes their own moves again. */

import { request } from "../api.js";
import { Board } from "../board/board.js";
import { pace } from "../board/motion.js";
import { gameNamed } from "../catalogue.js";
import { addressOf } from "../choice.js";
import { toast } from "../dialog.js";
import { button, fill, h, useStyle } from "../dom.js";
import { setTitle } from "../router.js";
import { why } from "./why.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */
/** @import {GameEvent, Gesture, Panel, Scene} from "../board/types.js" */

/** @typedef {{scene: Scene, view: {scores: number[]}}} Frame */
/** @typedef {{gestures: Gesture[], events: GameEvent[], frame: Frame}} Play */

/**
 * @typedef {object} Script
 * @property {number} players
 * @property {Choice["options"]} rules
 * @property {Panel[]} panels
 * @property {Frame} frame
 * @property {{say: string, rule: number, plays: Play[]}[]} lessons
 * @property {string} farewell
 */

const PAUSE = 450;

/** @param {import("../router.js").Visit} visit */
export async function show({ root, parts, signal }) {
  const [game] = await Promise.all([gameNamed(parts[0]), useStyle("rulebook/guide")]);
  setTitle("Guided game", game.title);
  fill(root, h("p", { class: "narrow centred faint" }, "Setting the table…"));
  const guide = new Guide(game, await request(`games/${game.id}/guide`), signal);
  fill(root, guide.element);
  guide.run();
}

class Guide {
  #count = h("p", { class: "kicker" });
  #progress = h("progress", { "aria-label": "How far you have come" });
  #say = h("p", { class: "say", role: "status" });
  #scores = h("p", { class: "scores" });
  #log = h("div", { class: "faint told", role: "log", "aria-label": "What happened" });

  /**
   * @param {Game} game
   * @param {Script} script
   * @param {AbortSignal} signal
   */
  constructor(game, script, signal) {
    this.game = game;
    this.script = script;
    this.signal = signal;
    this.choice = { game: game.id, players: script.players, options: script.rules };
    this.board = new Board(script.panels);
    const heading = h("h1", {}, `Your first game of ${game.title}`);
    this.element = h(
      "div",
      { class: "page guide" },
      h(
        "div",
        { class: "card stack teacher" },
        heading,
        h("div", { class: "row progress" }, this.#count, this.#progress),
        this.#say,
        this.board.controls,
      ),
      h("div", { class: "baize" }, this.board.element),
      h("div", { class: "stack doings" }, this.#scores, this.#log),
    );
  }

  async run() {
    const { lessons, frame } = this.script;
    this.board.show(frame.scene);
    this.board.focus();
    this.#progress.max = lessons.length;
    for (const [n, { say, rule, plays }] of lessons.entries()) {
      this.#progress.value = n;
      fill(this.#count, `Step ${n + 1} of ${lessons.length}`);
      fill(this.#say, `${say} `, this.#ruleLink(`Rule ${rule}`, rule));
      for (const play of plays) {
        if (this.signal.aborted) return;
        if (play.gestures.length) await this.#learnersMove(play.gestures);
        if (play === plays[0]) fill(this.#log);
        await this.#tell(play);
      }
    }
    this.#finish();
  }

  /** @param {Gesture[]} gestures */
  #learnersMove(gestures) {
    return new Promise((play) => {
      const stray = () => toast("This once, make the move that is marked on the board.");
      this.board.offer({ gestures, play, stray });
      this.board.pointOut(gestures[0]);
    });
  }

  /** @param {Play} play */
  async #tell({ events, frame }) {
    const told = events.filter((event) => event.kind !== "draw");
    for (const { text, rule } of told) {
      this.#log.append(h("p", {}, `${text} `, this.#ruleLink("why?", rule)));
    }
    await this.board.animate(frame.scene, events);
    const seats = this.game.seats[this.script.players];
    const { scores } = frame.view;
    if (scores.some(Boolean)) {
      fill(this.#scores, scores.map((score, seat) => `${seats[seat].name} ${score}`).join(" · "));
    }
    if (told.length) await new Promise((done) => setTimeout(done, PAUSE * pace()));
  }

  #finish() {
    const usual = { game: this.game.id, players: this.game.players[0], options: {} };
    const play = h(
      "a",
      { class: "button primary", href: addressOf("new", usual) },
      "Play for real",
    );
    this.#progress.value = this.#progress.max;
    fill(this.#count, "Well played");
    fill(this.#say, this.script.farewell);
    const rules = h("a", { class: "button", href: addressOf("rules", usual) }, "All the rules");
    fill(this.board.controls, play, rules);
    if (!document.querySelector("dialog")) play.focus();
  }

  /**
   * @param {string} label
   * @param {number} rule
   */
  #ruleLink(label, rule) {
    return button(label, () => why(this.choice, rule), { class: "link" });
  }
}
