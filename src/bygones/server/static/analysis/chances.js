/** The bar that shows each side's chance. */

import { badge } from "../badge.js";
import { fill, h } from "../dom.js";
import { listing, percent } from "../words.js";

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
      return { seat, name, colour, share: h("span", { class: colour }) };
    });
    const shares = this.sides.map(({ share }) => share);
    const about = { class: "chances", "aria-label": "Chances" };
    this.element = h("section", about, this.#figures, h("div", {}, shares));
    this.show(undefined);
  }

  /** @param {number[] | undefined} chances By seat. */
  show(chances) {
    const figures = this.sides.map(({ seat, name, colour, share }) => {
      share.style.flexGrow = String(100 * (chances?.[seat] ?? 1));
      const figure = h("b", {}, chances ? percent(chances[seat]) : "–");
      return h("span", {}, badge(colour), h("bdi", {}, name), figure);
    });
    fill(this.#figures, figures);
  }
}
