/** Moves in writing: the tree of those tried, and the best lines. */

import { badge } from "../badge.js";
import { button, h } from "../dom.js";

/** @import {BestLine, Place, Ply} from "../protocol.js" */
/** @import {Node} from "./tree.js" */

export class Listing {
  /** @type {Map<Node, HTMLElement>} */
  buttons = new Map();

  /**
   * @param {Place[]} seats
   * @param {string[]} names
   * @param {boolean} notation Whether moves are written as in a record, and not in words.
   */
  constructor(seats, names, notation) {
    this.seats = seats;
    this.names = seats.map(({ name }, n) => names[n] || name);
    this.notation = notation;
  }

  /**
   * The main line, with each variation set in after the move that it replaces.
   * @param {Node} root
   * @param {(node: Node) => unknown} choose
   */
  tree(root, choose) {
    this.buttons.clear();

    /** @type {(first: Node | undefined) => HTMLElement[]} */
    const line = (first) => {
      const parts = [];
      let before;
      for (let node = first; node; [node] = node.children) {
        const at = node;
        const entry = button(this.#ply(node.ply, before), () => choose(at), { class: "quiet" });
        this.buttons.set(node, entry);
        const [main, ...others] = node.parent?.children ?? [];
        const variations = main === node ? others : [];
        // Words are long, so each turn of them begins a line.
        if (!this.notation && before && before.seat !== node.ply.seat) parts.push(h("br"));
        parts.push(entry, ...variations.map((it) => h("div", { class: "variation" }, line(it))));
        before = variations.length ? undefined : node.ply;
      }
      return parts;
    };
    return line(root.children[0]);
  }

  /**
   * @param {BestLine} line
   * @param {() => unknown} play
   */
  best({ label, proved, plies }, play) {
    const worth = h("b", { class: proved && "proved" }, label);
    const moves = plies.map((ply, n) => h("span", {}, this.#ply(ply, plies[n - 1], false), " "));
    return h("li", {}, button([worth, " ", h("span", {}, moves)], play, { class: "quiet" }));
  }

  /**
   * @param {Ply} ply
   * @param {Ply | undefined} before
   * @param {boolean} [numbered]
   */
  #ply({ tokens, seat, number, label }, before, numbered = true) {
    const newTurn = before?.seat !== seat;
    return [
      numbered && before?.number !== number && h("small", {}, `${number}.`),
      newTurn && badge(this.seats[seat].colour),
      newTurn && h("span", { class: "unseen" }, `${this.names[seat]} `),
      this.notation ? tokens.join(" ") : label,
    ];
  }
}
