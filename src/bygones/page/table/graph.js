/** Each side's chance of winning through a game. Lines differ by dashes as well as by colour. */

import { badge } from "../badge.js";
import { fill, h, svg } from "../dom.js";
import { listing, percent, t } from "../words.js";

/** @import {Findings} from "./review.js" */
/** @import {Seat} from "../protocol.js" */

const [WIDTH, HEIGHT, LEFT, EDGE] = [320, 104, 32, 7];
const DASHES = ["none", "6 3", "1 4", "8 3 1 3"];

export class Graph {
  #cursor = svg("path", { class: "cursor", d: `M0 ${EDGE}V${HEIGHT - EDGE}` });
  #legend = h("figcaption");

  /**
   * @param {Findings} findings
   * @param {Seat[]} seats
   * @param {(number: number) => unknown} choose Called with the position that the user points at.
   */
  constructor({ points, mistakes }, seats, choose) {
    this.points = points;
    this.seats = seats;
    this.length = Math.max(points[points.length - 1].length, 1);
    /** Partners win together, so the first seat of each side stands for it. */
    this.sides = seats
      .map((seat, number) => ({ ...seat, number }))
      .filter(({ side, number }) => seats.findIndex((seat) => seat.side === side) === number);
    const dots = mistakes.map(({ number, seat }) => {
      const cy = down(this.#pointAt(number).chances[this.#duel ? 0 : seat]);
      return svg("circle", { class: seats[seat].colour, cx: this.#across(number), cy, r: 4 });
    });
    const label = t("Graph of each side's chance of winning, move by move");
    const picture = svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      this.#duel && this.sides.map((side, n) => this.#share(side, n)),
      [0, 0.5, 1].map(gridLine),
      this.#cursor,
      (this.#duel ? this.sides.slice(0, 1) : this.sides).map((side) => this.#line(side)),
      dots,
    );
    picture.addEventListener("click", ({ clientX }) => {
      const box = picture.getBoundingClientRect();
      const x = ((clientX - box.left) / box.width) * WIDTH;
      choose(this.#pointAt(((x - LEFT) / (WIDTH - LEFT - EDGE)) * this.length).length);
    });
    this.element = h("figure", { class: "graph" }, picture, this.#legend);
  }

  /** @param {number} number The position on the board. */
  mark(number) {
    const { chances } = this.#pointAt(number);
    this.#cursor.setAttribute("transform", `translate(${this.#across(number)})`);
    const keys = this.sides.map(({ colour, side, number: seat }) => {
      const partners = this.seats.filter((other) => other.side === side);
      const stroke = svg("path", {
        class: "chance",
        d: "M2 3h26",
        "stroke-dasharray": DASHES[side],
      });
      const sample = svg("svg", { viewBox: "0 0 30 6", "aria-hidden": "true" }, stroke);
      const name = h("bdi", {}, listing(partners.map(({ label }) => label)));
      const key = [badge(colour), !this.#duel && sample];
      return h("span", { class: colour }, key, name, " ", percent(chances[seat]));
    });
    fill(this.#legend, keys);
  }

  /** With two sides one line will do: the first has all below it, and the second all above. */
  get #duel() {
    return this.sides.length === 2;
  }

  /**
   * @param {Seat} seat
   * @param {number} edge The chance at which its share ends.
   */
  #share({ colour }, edge) {
    const corners = [[LEFT, down(edge)], ...this.#corners(0), [WIDTH - EDGE, down(edge)]];
    return svg("polygon", { class: `share ${colour}`, points: corners.join(" ") });
  }

  /** @param {Seat & {number: number}} seat */
  #line({ colour, side, number }) {
    const course = { points: this.#corners(number).join(" "), "stroke-dasharray": DASHES[side] };
    return svg("polyline", { class: `chance ${colour}`, ...course });
  }

  /** @param {number} seat */
  #corners(seat) {
    return this.points.map(({ length, chances }) => [this.#across(length), down(chances[seat])]);
  }

  /** @param {number} number */
  #across(number) {
    return LEFT + (number / this.length) * (WIDTH - LEFT - EDGE);
  }

  /** @param {number} number */
  #pointAt(number) {
    const away = (/** @type {{length: number}} */ point) => Math.abs(point.length - number);
    return this.points.reduce((best, point) => (away(point) < away(best) ? point : best));
  }
}

/** @param {number} chance */
function down(chance) {
  return EDGE + (1 - chance) * (HEIGHT - 2 * EDGE);
}

/** @param {number} chance */
function gridLine(chance) {
  const y = down(chance);
  return [
    svg("path", { class: "grid", d: `M${LEFT} ${y}H${WIDTH - EDGE}` }),
    svg("text", { x: LEFT - 4, y: y + 3.5 }, percent(chance)),
  ];
}
