/** One puzzle on the board. The service judges each try. */

import { request } from "../api.js";
import { Board } from "../board/board.js";
import { pace } from "../board/motion.js";
import { gameNamed } from "../catalogue.js";
import { messageOf } from "../dialog.js";
import { button, fill, h, patch, useStyle } from "../dom.js";
import { play as sound } from "../sound.js";
import { loadStyles, takeScreen, tool } from "../table/frame.js";
import { plainPlaques } from "../table/players.js";
import { sheetOf } from "../table/sheets.js";
import { t } from "../words.js";

/** @import {Attempt, AttemptRequest, Frame} from "../protocol.js" */

/**
 * @typedef {object} Task
 * @property {string} title
 * @property {string} name
 * @property {number} [difficulty]
 * @property {AttemptRequest} puzzle
 * @property {(success: boolean) => unknown} [judged] A wrong try or a hint is no success.
 * @property {() => unknown} [onward]
 * @property {() => unknown} leave
 */

const PAUSE = 400;

/**
 * @param {import("../router.js").Visit} visit
 * @param {Task} task
 */
export async function solve({ root, signal }, task) {
  const { game: id, players, rules, board: file, position } = task.puzzle;
  fill(root, h("p", { class: "narrow centred faint" }, t("Setting the table…")));
  const [game, { panels }, first] = await Promise.all([
    gameNamed(id),
    request("analysis/panels", { game: id, players, rules, board: file, position }),
    request("puzzles/try", task.puzzle),
    loadStyles().then(() => Promise.all(["rulebook/guide", "puzzles/puzzles"].map(useStyle))),
  ]);
  if (signal.aborted) return;
  const board = new Board(panels);
  const plaques = h("ul", { class: "plaques", "aria-label": t("Players") });
  const words = h("div", { class: "say", role: "status" });
  const wayOn = h("div", { class: "controls" });
  const tools = h("div", { class: "tools" });

  /** @param {Frame} frame */
  function showPlayers(frame) {
    patch(plaques, plainPlaques(game.seats[players ?? 2], frame, first.seat));
    patch(board.drawing.spare, frame.scene?.sheets.map(sheetOf));
  }

  /**
   * @param {Attempt["verdict"]} verdict
   * @param {string} main
   * @param {string} [more]
   * @param {() => unknown} [hint]
   */
  function tell(verdict, main, more, hint) {
    words.dataset.verdict = verdict;
    fill(words, h("strong", {}, main), more && h("span", {}, more));
    fill(wayOn);
    patch(
      tools,
      tool("hint", t("Show me"), () => hint?.(), Boolean(hint)),
      task.onward && tool("forward", t("Next"), task.onward),
      tool("home", t("Leave"), task.leave),
    );
  }

  /**
   * @param {Attempt} attempt
   * @param {string} [news]
   */
  function offer(attempt, news) {
    const { frame, gestures, plays, verdict } = attempt;
    const hint = () => {
      task.judged?.(false);
      board.pointOut(attempt.hint);
      prompted(attempt.hint?.label ?? "");
    };
    const prompted = (/** @type {string} */ text) =>
      tell("open", attempt.task, text || news || frame.prompt, hint);
    if (frame.scene) board.show(frame.scene, verdict === "open" ? plays.at(-1)?.events : []);
    showPlayers(frame);
    board.offer({ gestures, prompted, play: (token) => play(attempt, token) });
    prompted("");
  }

  /**
   * @param {Attempt} before
   * @param {string} token
   */
  async function play(before, token) {
    tell("open", before.task, "…");
    /** @type {Attempt | void} */
    const after = await request("puzzles/try", { ...task.puzzle, at: before.at, token }).catch(
      (error) => offer(before, messageOf(error)),
    );
    if (!after) return;
    const { verdict, text, plays } = after;
    if (verdict !== "open") task.judged?.(verdict === "solved");
    if (verdict === "wrong") tell(verdict, t("Not this one."), text);
    for (const [n, { frame, events }] of plays.entries()) {
      if (n) await new Promise((done) => setTimeout(done, PAUSE * pace()));
      if (signal.aborted) return;
      if (frame.scene) await board.animate(frame.scene, events);
      showPlayers(frame);
    }
    if (verdict === "open") return offer(after, text);
    if (verdict === "solved") {
      sound("win");
      tell(verdict, t("Solved!"), text);
    }
    const [label, act] =
      verdict === "wrong"
        ? [t("Try again"), () => offer(after)]
        : [task.onward ? t("Next") : t("Done"), task.onward ?? task.leave];
    const primary = button(label, act, { class: "primary" });
    fill(wayOn, primary);
    primary.focus();
  }

  const { difficulty = 0 } = task;
  const stars = h(
    "span",
    { role: "img", "aria-label": t("Difficulty {difficulty} of 5", { difficulty }) },
    "★".repeat(difficulty).padEnd(5, "☆"),
  );
  takeScreen(signal);
  fill(
    root,
    h(
      "div",
      { class: "table guide puzzle", "data-players": players },
      h("div", { class: "seats" }, h("h1", {}, task.title), plaques),
      h("div", { class: "stage" }, board.element),
      h("div", { class: "doings" }, h("p", {}, first.theme, " ", difficulty > 0 && stars)),
      h(
        "div",
        { class: "turn" },
        board.controls,
        wayOn,
        h("div", { class: "words", tabindex: 0 }, words),
      ),
      h(
        "div",
        { class: "bar" },
        h("div", { class: "progress" }, h("p", { class: "kicker" }, task.name)),
        tools,
      ),
    ),
  );
  offer(first);
  board.focus();
}
