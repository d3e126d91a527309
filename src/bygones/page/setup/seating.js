/** Who sits where: for each seat a person here, a person by link, or a bot. */

import { badge } from "../badge.js";
import { h, refill } from "../dom.js";
import { checkbox, select } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { botName, t } from "../words.js";

/** @typedef {{who: string, name: string}} Sitter `who` is "here", "link" or a bot's level. */

const PEOPLE = { here: t("Person here"), link: t("Friend by link") };

export class Seating {
  element = h("div", { class: "seating" });
  /** The switch for hints, which matters only between people. */
  hints = h("div");
  /** @type {Sitter[]} */
  #sitters;
  /** @type {import("../catalogue.js").Seat[]} */
  #seats = [];
  #hints;
  #save = () => {};

  /**
   * @param {import("../catalogue.js").Catalogue} catalogue
   * @param {boolean} online Whether friends can come by link.
   * @param {{sitters: Sitter[], hints: boolean}} [given] Without it, the form is as it was last
   *   left, so that a family types its names once.
   */
  constructor({ bots, limits }, online, given) {
    this.online = online;
    this.people = Object.entries(PEOPLE).filter(([who]) => online || who === "here");
    this.bots = bots;
    this.longestName = limits.name;
    this.#sitters = given?.sitters ?? recall("sitters", [{ who: "here", name: "" }]);
    for (const sitter of this.#sitters) if (!online && sitter.who === "link") sitter.who = "here";
    this.#hints = given?.hints ?? recall("hints", false, "sessionStorage");
    if (given) return;
    this.#save = () => {
      remember("sitters", this.#seated);
      remember("hints", this.#hints, "sessionStorage");
    };
  }

  /** @param {import("../catalogue.js").Seat[]} seats */
  show(seats) {
    this.#seats = seats;
    while (this.#sitters.length < seats.length) {
      this.#sitters.push({ who: this.#sitters[1]?.who ?? "beginner", name: "" });
    }
    const people = this.#seated.filter(({ who }) => who in PEOPLE);
    const allow = (/** @type {boolean} */ allowed) => {
      this.#hints = allowed;
      this.#save();
    };
    refill(
      this.element,
      seats.map((seat, n) => this.#row(seat, this.#sitters[n])),
    );
    refill(
      this.hints,
      people.length > 1 &&
        checkbox(
          t("Allow hints"),
          t("Anyone may ask the computer for a good move."),
          this.#hints,
          allow,
        ),
    );
  }

  /** @param {string[]} bots The levels that can play what is now set up. */
  offer(bots) {
    if (String(bots) === String(this.bots)) return;
    this.bots = bots;
    this.show(this.#seats);
  }

  /** The `seats` and `hints` of a request for a table. */
  wish() {
    this.#save();
    const seats = this.#seated.map(({ who, name }) => {
      if (who === "here") return { kind: who, name };
      return who === "link" ? { kind: who } : { kind: "bot", level: this.#able(who) };
    });
    return { seats, hints: this.#hints };
  }

  /**
   * The strongest bot stands in for one that cannot play this set-up.
   * @param {string} who
   */
  #able(who) {
    return who in PEOPLE || this.bots.includes(who) ? who : this.bots[this.bots.length - 1];
  }

  get #seated() {
    return this.#sitters.slice(0, this.#seats.length);
  }

  /**
   * @param {import("../catalogue.js").Seat} seat
   * @param {Sitter} sitter
   */
  #row(seat, sitter) {
    /** @type {[string, string][]} */
    const bots = this.bots.map((level) => [level, botName(level)]);
    const choose = (/** @type {string} */ who) => {
      sitter.who = who;
      this.#save();
      this.show(this.#seats);
    };
    const name = h("input", {
      value: sitter.name,
      placeholder: t("{seat}: name", { seat: seat.name }),
      maxlength: this.longestName,
      autocapitalize: "words",
      "aria-label": t("Name for {seat}", { seat: seat.name }),
    });
    name.addEventListener("input", () => {
      sitter.name = name.value;
      this.#save();
    });
    const about = {
      "aria-label": t("Who plays {seat}", { seat: seat.name }),
      "data-key": seat.name,
    };
    return h(
      "div",
      { class: "sitter" },
      badge(seat.colour),
      sitter.who === "here" ? name : h("strong", {}, seat.name),
      select([...this.people, ...bots], this.#able(sitter.who), choose, about),
    );
  }
}
