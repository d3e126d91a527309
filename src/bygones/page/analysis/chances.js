/** The bar that shows each side's chance. */

import { badge } from "../badge.js";
import { fill, h } from "../dom.js";
import { listing, percent, t } from "../words.js";

export class ChanceBar {
  #figures = h("p");

  /**
   * @param {import("../protocol.js").Place[]} seats
   * @param {string[]} names By seat.
   */
  constructor(seats, names) {
    this.sides = [...new Set(seats.map(({ side }) => side))].map((side) => {
      const seat = seats.findIndex((place) => place.side === side);
      const name = listing(names.filter((_, n) => seats[n].side === side));
      const { colour } = seats[seat];
      return { seat, name, colour, share: h("span", { class: colour }), score: h("small") };
    });
    const shares = this.sides.map(({ share }) => share);
    const about = {
      class: shares.length > 2 ? "chances crowded" : "chances",
      "aria-label": t("Chances"),
    };
    this.element = h("section", about, this.#figures, h("div", {}, shares));
    this.show(undefined);
  }

  /** @param {number[]} scores By seat. */
  showScores(scores) {
    for (const { seat, score } of this.sides) {
      fill(score, scores.some(Boolean) && t("{points} pts", { points: scores[seat] }));
    }
  }

  /** @param {number[] | undefined} chances By seat. */
  show(chances) {
    const figures = this.sides.map(({ seat, name, colour, share, score }) => {
      share.style.flexGrow = String(100 * (chances?.[seat] ?? 1));
      const chance = h("b", {}, chances ? percent(chances[seat]) : "–");
      return h("span", {}, badge(colour), h("bdi", {}, name), h("span", {}, score, chance));
    });
    fill(this.#figures, figures);
  }
}
