/** A finished game gone over: how the chances ran, the worst moves, and how much was luck. */

import { badge } from "../badge.js";
import { button, fill, h } from "../dom.js";
import { explainWait } from "../waiting.js";
import { capital, figure, percent, t } from "../words.js";
import { Graph } from "./graph.js";
import { nameOf, numberOf, who } from "./model.js";
import { sheetOf } from "./sheets.js";

/**
 * @typedef {object} Decision
 * @property {number} number
 * @property {number} turn
 * @property {number} seat
 * @property {string} label The move that was made, in words.
 * @property {number} chance
 * @property {string} best
 * @property {string} best_label
 * @property {number} best_chance
 * @property {number} loss
 * @property {string} grade
 * @property {string} reason
 * @property {string} text The whole judgement, with the answer that punishes the move.
 * @property {string[]} line The move, and the best play after it.
 * @property {string[]} best_line
 */

/**
 * @typedef {object} Findings As `bygones/bots/review.py` makes them.
 * @property {{length: number, chances: number[]}[]} points
 * @property {Decision[]} decisions
 * @property {Decision[]} mistakes
 * @property {{decisions: number, loss: number, luck: number}[]} seats
 * @property {boolean} has_chance
 */

/** @type {Record<string, string>} */
const GRADES = {
  slip: t("Slip"),
  "missed win": t("Missed win"),
  mistake: t("Mistake"),
  blunder: t("Blunder"),
};

const MOST_PUZZLES = 5;

export class Review {
  element = h("section", { class: "review", "aria-label": t("Review"), tabindex: 0 });
  /** @type {Graph | undefined} */
  #graph;
  #asked = false;
  /** @type {Map<number, HTMLElement>} By the position before each mistake. */
  #buttons = new Map();

  /**
   * @param {import("./store.js").Store} store
   * @param {(text: string) => void} say Words for a screen reader.
   */
  constructor(store, say) {
    this.store = store;
    this.say = say;
  }

  /** @param {import("./model.js").Model} model */
  show(model) {
    const number = numberOf(model);
    if (!this.#asked) this.#ask();
    this.#graph?.mark(number);
    for (const [at, entry] of this.#buttons) {
      entry.setAttribute("aria-pressed", String(at === number && Boolean(model.past?.gesture)));
    }
  }

  async #ask() {
    const bar = h("progress", { "aria-label": t("Going over the game") });
    const news = h("p", { class: "notice" });
    this.#asked = true;
    fill(this.element, h("p", {}, t("Going over every move…")), bar, news);
    const stop = explainWait((text) => fill(news, text));
    const reply = await this.store.ask({ type: "review" }, ({ done, total }) => {
      Object.assign(bar, { max: total, value: done });
    });
    stop();
    if (reply) this.#report(reply.review);
    else
      fill(
        this.element,
        h("p", {}, t("The review could not be made.")),
        button(t("Try again"), () => this.#ask()),
      );
    this.show(this.store.model);
  }

  /** @param {Findings} findings */
  #report(findings) {
    const { store } = this;
    const { state } = store.model;
    const seats = state.table.seats.map((seat, n) => ({ ...seat, label: nameOf(state, n) }));
    this.#graph = new Graph(findings, seats, (number) => store.lookAt(number));
    const mistakes = findings.mistakes.map((mistake) =>
      h("li", {}, this.#mistake(mistake), this.#explanation(mistake)),
    );
    const own = findings.decisions.filter((one) => one.grade && state.you.seats.includes(one.seat));
    const solve = async () => {
      const { solveMistakes } = await import("../analysis/entering.js");
      history.replaceState({ mistake: -1 }, "");
      solveMistakes(store, own.sort((a, b) => b.loss - a.loss).slice(0, MOST_PUZZLES));
    };
    fill(
      this.element,
      this.#graph.element,
      own.length > 0 && button(t("Solve your mistakes as puzzles"), solve),
      h("h2", { class: "kicker" }, t("The costliest moves")),
      mistakes.length
        ? h("ol", {}, mistakes)
        : h("p", {}, t("Nobody made a mistake worth showing.")),
      accounts(findings, state),
      state.table.secrets &&
        h("p", { class: "faint" }, t("The graph sees every hand; the players could not.")),
    );
    this.say(t("The review is ready."));
    if (!cameBack()) return;
    this.#buttons.get(history.state.mistake)?.click();
    history.replaceState(null, "");
  }

  /**
   * What is shown under the chosen mistake: why it is one, and its lines to play through.
   * @param {Decision} mistake
   */
  #explanation({ number, text, line, best_line }) {
    /** @type {(label: string, tokens: string[]) => HTMLElement} */
    const way = (label, tokens) => {
      const analyse = async () => {
        const { analyseTable } = await import("../analysis/entering.js");
        history.replaceState({ mistake: number }, "");
        analyseTable(this.store, number, tokens);
      };
      return button(label, analyse, { class: "small" });
    };
    const ways = [way(t("See what follows"), line), way(t("See the better line"), best_line)];
    return h("div", { class: "explanation" }, h("p", {}, text), h("div", { class: "row" }, ways));
  }

  /** @param {Decision} mistake */
  #mistake({ number, turn, seat, label, chance, best, best_label, best_chance, grade, reason }) {
    const { store } = this;
    const { colour } = store.table.seats[seat];
    const played = t("Played: {move}.", { move: label });
    const text = `✗ ${played}\n✓ ${t("Better: {move}.", { move: best_label })} ${reason}`;
    const verdict = `${GRADES[grade] ?? capital(grade)} · `;
    const words = h(
      "span",
      {},
      h("strong", {}, verdict, h("bdi", {}, nameOf(store.model.state, seat))),
      " ",
      h("span", {}, t("Turn {turn}: {move}", { turn, move: label })),
    );
    const cost = h("small", { dir: "ltr" }, `${percent(best_chance)} → ${percent(chance)}`);
    const look = async () => {
      await store.lookAt(number, { token: best, text });
      entry.parentElement?.scrollIntoView({ block: "nearest" });
    };
    const entry = button([badge(colour), words, " ", cost], look, { class: "quiet" });
    this.#buttons.set(number, entry);
    return entry;
  }
}

/** Whether the browser's Back has led here from a line of the review. */
export function cameBack() {
  return history.state?.mistake !== undefined;
}

/**
 * Luck and errors, seat by seat.
 * @param {Findings} findings
 * @param {import("../protocol.js").State} state
 */
function accounts({ seats: summaries, has_chance }, state) {
  const points = (/** @type {number} */ share) => Math.round(100 * share);
  const signed = (/** @type {number} */ share) =>
    (points(share) > 0 ? "+" : "") + figure(points(share));
  const rows = summaries.map(({ luck, loss }, n) => [
    nameOf(state, n),
    ...(has_chance ? [signed(luck)] : []),
    signed(-loss),
  ]);
  const columns = [t("Player"), ...(has_chance ? [t("Luck")] : []), t("Errors")];
  const most = Math.max(...summaries.map(({ luck }) => points(luck)));
  const luckiest = summaries.flatMap(({ luck }, n) => (points(luck) === most ? n : []));
  const favoured = t("{Players} had the most luck.", { players: who(state, luckiest) });
  const even = has_chance ? t("Luck favoured nobody.") : t("There is no luck in this game.");
  const luck = most > 0 ? favoured : even;
  const note = t(
    "The figures show how much of the chance of winning was gained or lost, out of 100.",
  );
  return h(
    "div",
    {},
    sheetOf({ title: has_chance ? t("Luck and errors") : t("Errors"), columns, rows }),
    h("p", { class: "faint" }, luck, " ", note),
  );
}
