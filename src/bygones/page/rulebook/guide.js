/** A guided first game. The server has played it through; the learner makes their own moves again. */

import { request } from "../api.js";
import { badge } from "../badge.js";
import { Board } from "../board/board.js";
import { pace } from "../board/motion.js";
import { gameNamed } from "../catalogue.js";
import { addressOf } from "../choice.js";
import { fill, h, patch, useStyle } from "../dom.js";
import { go, rewriteAddress, setTitle } from "../router.js";
import { play as sound } from "../sound.js";
import { GENTLE_BOT, startButton } from "../starting.js";
import { loadStyles, takeScreen, tool } from "../table/frame.js";
import { plainPlaques } from "../table/players.js";
import { sheetOf } from "../table/sheets.js";
import { t } from "../words.js";
import { why } from "./why.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */
/** @import {GameEvent, Gesture, Panel, Scene} from "../protocol.js" */

/** @typedef {{scene: Scene, view: {scores: number[], turn: number}}} Frame */
/** @typedef {{seat: number, summary: string, gestures: Gesture[], events: GameEvent[], frame: Frame}} Play */

/**
 * @typedef {object} Script
 * @property {number} players
 * @property {Choice["options"]} rules
 * @property {Panel[]} panels
 * @property {Frame} frame
 * @property {{say: string, rule: number, plays: Play[]}[]} lessons
 * @property {string} farewell
 */

const LEARNER = 0;
const PAUSE = 450;

/** @param {import("../router.js").Visit} visit `#/guide/GAME`, or `#/guide/GAME/STEP`. */
export async function show({ root, parts, signal }) {
  const styles = loadStyles().then(() => useStyle("rulebook/guide"));
  const [game] = await Promise.all([gameNamed(parts[0]), styles]);
  setTitle(t("Guided game"), game.title);
  fill(root, h("p", { class: "narrow centred faint" }, t("Setting the table…")));
  const script = await request(`games/${game.id}/guide`);
  if (signal.aborted) return;
  const guide = new Guide(game, script, signal);
  takeScreen(signal);
  fill(root, guide.element);
  const step = Number.parseInt(parts[1], 10) || 1;
  guide.runFrom(Math.max(0, Math.min(step - 1, script.lessons.length)));
}

class Guide {
  #plaques = h("ul", { class: "plaques", "aria-label": t("Players") });
  #count = h("p", { class: "kicker" });
  #progress = h("progress", { "aria-label": t("How far you have come") });
  #say = h("p", { class: "say", role: "status" });
  #doings = h("div", {
    class: "doings",
    role: "log",
    "aria-label": t("What happened"),
    tabindex: 0,
  });
  #wayOn = h("div", { class: "controls" });
  #tools = h("div", { class: "tools" });
  #lesson = 0;
  /** Goes up at each jump, which ends the run before it. */
  #run = 0;

  /**
   * @param {Game} game
   * @param {Script} script
   * @param {AbortSignal} signal
   */
  constructor(game, script, signal) {
    this.game = game;
    this.script = script;
    this.seats = game.seats[script.players];
    this.choice = { game: game.id, players: script.players, options: script.rules };
    this.board = new Board(script.panels);
    this.#progress.max = script.lessons.length;
    signal.addEventListener("abort", () => this.#run++);
    const heading = h("h1", {}, t("Your first game of {game}", { game: game.title }));
    const words = h("div", { class: "words", tabindex: 0 }, this.#say);
    this.element = h(
      "div",
      { class: "table guide", "data-players": script.players },
      h("div", { class: "seats" }, heading, this.#plaques),
      h("div", { class: "stage" }, this.board.element),
      this.#doings,
      h("div", { class: "turn" }, this.board.controls, this.#wayOn, words),
      h(
        "div",
        { class: "bar" },
        h("div", { class: "progress" }, this.#count, this.#progress),
        this.#tools,
      ),
    );
  }

  /** @param {number} first The lesson to begin with; after the last comes the farewell. */
  async runFrom(first) {
    const { lessons } = this.script;
    const run = ++this.#run;
    const past = lessons.slice(0, first).flatMap(({ plays }) => plays);
    const { frame, events } = past.at(-1) ?? { frame: this.script.frame, events: [] };
    this.board.show(frame.scene, events);
    this.board.focus();
    this.#showPlayers(frame);
    fill(this.#doings);
    for (const play of past) this.#report(play);
    for (let n = first; n < lessons.length; n++) {
      this.#begin(n);
      for (const play of lessons[n].plays) {
        if (play.gestures.length) await this.#learnersMove(play.gestures);
        await this.board.animate(play.frame.scene, play.events);
        if (run !== this.#run) return;
        this.#showPlayers(play.frame);
        this.#report(play);
        if (play.events[0]?.kind !== "draw")
          await new Promise((done) => setTimeout(done, PAUSE * pace()));
        if (run !== this.#run) return;
      }
    }
    if (first < lessons.length) sound("win");
    this.#finish();
  }

  /** @param {number} n */
  #begin(n) {
    const { lessons, farewell } = this.script;
    const lesson = lessons.at(n);
    const rules = () => {
      const now = lessons.at(this.#lesson);
      return now ? why(this.choice, now.rule) : go(addressOf("rules", this.#usual));
    };
    this.#lesson = this.#progress.value = n;
    // In the address, so that a reload comes back to it.
    rewriteAddress(`#/guide/${this.game.id}${n ? `/${n + 1}` : ""}`);
    const step = t("Step {step} of {steps}", { step: n + 1, steps: lessons.length });
    fill(this.#count, lesson ? step : t("Well played"));
    fill(this.#say, lesson?.say ?? farewell);
    fill(this.#wayOn);
    patch(
      this.#tools,
      tool("back", t("Back"), () => this.runFrom(Math.max(0, this.#lesson - 1)), n > 0),
      tool("book", lesson ? t("Rule {rule}", { rule: lesson.rule }) : t("All the rules"), rules),
      tool("home", t("Leave"), () => go("#/")),
    );
  }

  /** @param {Gesture[]} gestures */
  #learnersMove(gestures) {
    const note = h("p", { class: "aside" });
    /** @param {string} text */
    const advise = (text) => {
      if (text) this.#doings.prepend(fill(note, text));
      else note.remove();
    };
    return new Promise((play) => {
      const stray = () => advise(t("This once, make the move that is marked on the board."));
      this.board.offer({ gestures, play, stray, prompted: advise });
      this.board.pointOut(gestures[0]);
    }).then(() => note.remove());
  }

  /**
   * One line for each turn, which grows with it. The latest is first.
   * @param {Play} play
   */
  #report({ seat, summary }) {
    if (!summary) return;
    const latest = this.#doings.firstElementChild;
    if (latest?.getAttribute("data-seat") === String(seat)) latest.remove();
    this.#doings.prepend(h("p", { "data-seat": seat }, badge(this.seats[seat].colour), summary));
  }

  /** @param {Frame} frame */
  #showPlayers(frame) {
    patch(this.#plaques, plainPlaques(this.seats, frame, LEARNER));
    patch(this.board.drawing.spare, frame.scene.sheets.map(sheetOf));
  }

  get #usual() {
    return { game: this.game.id, players: this.game.players[0], options: {} };
  }

  #finish() {
    const play = startButton(t("Play for real"), this.#usual, GENTLE_BOT, { class: "primary" });
    this.#begin(this.script.lessons.length);
    fill(this.#wayOn, play);
    if (!document.querySelector("dialog")) play.focus();
  }
}
