/** A finished game gone over: how the chances ran, the worst moves, and how much was luck. */

import { badge } from "../badge.js";
import { button, fill, h } from "../dom.js";
import { explainWait } from "../waiting.js";
import { capital, figure, listing, percent } from "../words.js";
import { Graph } from "./graph.js";
import { isYou, numberOf } from "./model.js";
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
 * @property {string} grade
 * @property {string} reason
 * @property {string} text The whole judgement, with the answer that punishes the move.
 * @property {string[]} line The move, and the best play after it.
 * @property {string[]} best_line
 */

/**
 * @typedef {object} Findings As `bygones/bots/review.py` makes them.
 * @property {{length: number, chances: number[]}[]} points
 * @property {Decision[]} mistakes
 * @property {{decisions: number, loss: number, luck: number}[]} seats
 * @property {boolean} has_chance
 */

export class Review {
  element = h("section", { class: "review", "aria-label": "Review", tabindex: 0 });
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
    const bar = h("progress", { "aria-label": "Going over the game" });
    const news = h("p", { class: "notice" });
    this.#asked = true;
    fill(this.element, h("p", {}, "Going over every move…"), bar, news);
    const stop = explainWait((text) => fill(news, text));
    const reply = await this.store.ask({ type: "review" }, ({ done, total }) => {
      Object.assign(bar, { max: total, value: done });
    });
    stop();
    if (reply) this.#report(reply.review);
    else
      fill(
        this.element,
        h("p", {}, "The review could not be made."),
        button("Try again", () => this.#ask()),
      );
    this.show(this.store.model);
  }

  /** @param {Findings} findings */
  #report(findings) {
    const { store } = this;
    const { seats, secrets } = store.table;
    this.#graph = new Graph(findings, seats, (number) => store.lookAt(number));
    const mistakes = findings.mistakes.map((mistake) =>
      h("li", {}, this.#mistake(mistake), this.#explanation(mistake)),
    );
    fill(
      this.element,
      this.#graph.element,
      h("h2", { class: "kicker" }, "The costliest moves"),
      mistakes.length ? h("ol", {}, mistakes) : h("p", {}, "No move gave away even a point."),
      accounts(findings, seats),
      secrets && h("p", { class: "faint" }, "The graph sees every hand; the players could not."),
    );
    this.say("The review is ready.");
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
    const ways = [way("See what follows", line), way("See the better line", best_line)];
    return h("div", { class: "explanation" }, h("p", {}, text), h("div", { class: "row" }, ways));
  }

  /** @param {Decision} mistake */
  #mistake({ number, turn, seat, label, chance, best, best_label, best_chance, grade, reason }) {
    const { store } = this;
    const { colour, label: name } = store.table.seats[seat];
    const yours = isYou(store.model.state, seat);
    const text = `✗ Played: ${label}.\n✓ Better: ${best_label}. ${reason}`;
    const words = h(
      "span",
      {},
      h("strong", {}, yours ? `Your ${grade}` : [`${capital(grade)} by `, h("bdi", {}, name)]),
      " ",
      h("span", {}, `Turn ${turn}: ${label}`),
    );
    const cost = h("small", {}, `${percent(best_chance)} → ${percent(chance)}`);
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
 * @param {import("../protocol.js").Seat[]} seats
 */
function accounts({ seats: summaries, has_chance }, seats) {
  const points = (/** @type {number} */ share) => Math.round(100 * share);
  const signed = (/** @type {number} */ share) =>
    (points(share) > 0 ? "+" : "") + figure(points(share));
  const rows = summaries.map(({ luck, loss }, n) => [
    seats[n].label,
    ...(has_chance ? [signed(luck)] : []),
    signed(-loss),
  ]);
  const columns = ["Player", ...(has_chance ? ["Luck"] : []), "Errors"];
  const most = Math.max(...summaries.map(({ luck }) => points(luck)));
  const luckiest = seats.filter((_, n) => points(summaries[n].luck) === most);
  const luck = has_chance
    ? `Luck favoured ${most > 0 ? listing(luckiest.map((seat) => seat.label)) : "nobody"}.`
    : "There is no luck in this game.";
  const note = "Figures are points of winning chance. Moves are judged by what their player knew.";
  return h(
    "div",
    {},
    sheetOf({ title: has_chance ? "Luck and errors" : "Errors", columns, rows }),
    h("p", { class: "faint" }, luck, " ", note),
  );
}
