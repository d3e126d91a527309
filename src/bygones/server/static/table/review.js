/** A finished game gone over: how the chances ran, the worst moves, and how much was luck. */

import { badge } from "../badge.js";
import { button, fill, h } from "../dom.js";
import { explainWait } from "../waiting.js";
import { capital, figure, listing, percent } from "../words.js";
import { Graph } from "./graph.js";
import { sheetOf } from "./sheets.js";

/** @import {Showing as Session} from "./showing.js" */

/**
 * @typedef {object} Decision
 * @property {number} number
 * @property {number} seat
 * @property {string} token
 * @property {number} chance
 * @property {string} best
 * @property {number} best_chance
 * @property {string} grade
 * @property {string} reason
 */

/**
 * @typedef {object} Findings As `bygones/bots/review.py` makes them.
 * @property {{length: number, chances: number[]}[]} points
 * @property {Decision[]} mistakes
 * @property {{decisions: number, loss: number, luck: number}[]} seats
 * @property {boolean} has_chance
 */

export class Review {
  element = h("section", { class: "review", "aria-label": "Review", tabindex: -1, hidden: true });
  /** @type {Graph | undefined} */
  #graph;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  get opened() {
    return !this.element.hidden;
  }

  async open() {
    const { session, element } = this;
    const bar = h("progress", { "aria-label": "Going over the game" });
    const news = h("p", { class: "notice" });
    fill(element, heading(), h("p", {}, "Going over every move…"), bar, news);
    element.hidden = false;
    session.watcher.changed();
    element.focus();
    const stop = explainWait((text) => fill(news, text));
    const reply = await session.ask({ type: "review" }, ({ done, total }) => {
      Object.assign(bar, { max: total, value: done });
    });
    stop();
    if (reply) this.#report(reply.review);
    else element.hidden = true;
    session.watcher.changed();
  }

  /** Keep the graph's cursor at the position on the board. */
  show() {
    this.#graph?.mark(this.session.number);
  }

  /** @param {Findings} findings */
  #report(findings) {
    const { session } = this;
    const { seats, secrets } = session.table;
    this.#graph = new Graph(findings, seats, (number) => session.lookAt(number));
    const mistakes = findings.mistakes.map((mistake) => h("li", {}, this.#mistake(mistake)));
    fill(
      this.element,
      heading(),
      this.#graph.element,
      h("h3", { class: "kicker" }, "The costliest moves"),
      mistakes.length ? h("ol", {}, mistakes) : h("p", {}, "No move gave away even a point."),
      accounts(findings, seats),
      secrets && h("p", { class: "faint" }, "The graph sees every hand; the players could not."),
    );
    session.watcher.say("The review is ready.");
  }

  /** @param {Decision} mistake */
  #mistake({ number, seat, token, chance, best, best_chance, grade, reason }) {
    const { session } = this;
    const { colour, title } = session.table.seats[seat];
    const cost = `${percent(best_chance)} → ${percent(chance)}`;
    const text = `${title} played ${token}. Better was ${best}, shown on the board. ${reason}`;
    const look = () => {
      session.lookAt(number, { token: best, text });
      session.board.element.scrollIntoView({ block: "nearest" });
    };
    const words = h("span", {}, h("strong", {}, capital(grade)), ` by ${title}: ${token}`);
    return button([badge(colour), words, " ", h("small", {}, cost)], look, { class: "quiet" });
  }
}

function heading() {
  return h("h2", { class: "kicker ruled" }, "Review");
}

/**
 * Luck and errors, seat by seat.
 * @param {Findings} findings
 * @param {import("./types.js").Seat[]} seats
 */
function accounts({ seats: summaries, has_chance }, seats) {
  const points = (/** @type {number} */ share) => Math.round(100 * share);
  const signed = (/** @type {number} */ share) =>
    (points(share) > 0 ? "+" : "") + figure(points(share));
  const rows = summaries.map(({ luck, loss }, n) => [
    seats[n].title,
    ...(has_chance ? [signed(luck)] : []),
    signed(-loss),
  ]);
  const columns = ["Player", ...(has_chance ? ["Luck"] : []), "Errors"];
  const most = Math.max(...summaries.map(({ luck }) => points(luck)));
  const luckiest = seats.filter((_, n) => points(summaries[n].luck) === most);
  const luck = has_chance
    ? `Luck favoured ${most > 0 ? listing(luckiest.map((seat) => seat.title)) : "nobody"}.`
    : "There is no luck in this game.";
  const note = "Figures are points of winning chance. Moves are judged by what their player knew.";
  return h(
    "div",
    {},
    sheetOf({ title: has_chance ? "Luck and errors" : "Errors", columns, rows }),
    h("p", { class: "faint" }, luck, " ", note),
  );
}
