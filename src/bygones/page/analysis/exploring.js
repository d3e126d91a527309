/**
 * The analysis board's one state: the tree of moves, and the node on show with its position. The
 * two change together, so nothing is ever drawn or advised for a position that has not arrived.
 */

import { SPIN } from "../board/picking.js";
import { Node } from "./tree.js";

/** @import {Ply, Stage} from "../protocol.js" */
/** @typedef {{lines: string[], tried: [number, Ply][]}} Kept A tree, and the addresses it is for. */

const MOST_KEPT = 20;

export class Exploration {
  /** @type {WeakMap<Node, Stage>} */
  #stages = new WeakMap();
  /** Counts the user's steps, so that the answer to an earlier one is dropped. */
  #step = 0;
  /** @type {{node: Node, restore(): unknown} | null} The moves last deleted. */
  pruned = null;
  /** @type {(from: Node, reshaped: boolean) => unknown} Told of each change, and of each failure. */
  changed = () => {};

  /**
   * @param {Stage} stage The end of the line that is opened.
   * @param {Kept["tried"]} tried
   * @param {(tokens: string[], more: {since: number, spin?: boolean}) => Promise<Stage | undefined>} ask
   */
  constructor(stage, tried, ask) {
    this.ask = ask;
    // A deal is nobody's move, and so belongs to the root.
    const [deal, ...plies] = stage.plies;
    this.root = new Node(deal);
    this.root.graft(tried);
    this.node = plies.reduce((node, ply) => node.add(ply), this.root);
    this.stage = stage;
    this.#stages.set(this.node, stage);
    /** Where the last step leads. Quick steps go on from here, ahead of the answers. */
    this.heading = this.node;
  }

  /**
   * The last node of the present line that takes no more than so many tokens.
   * @param {number} count
   */
  nodeAt(count) {
    let length = 0;
    const within = this.node.path.filter(({ ply }) => {
      length += ply.tokens.length;
      return length <= count;
    });
    return within.at(-1) ?? this.root;
  }

  /** @param {Node | null | undefined} node */
  async goTo(node) {
    if (!node) return;
    const [{ tokens }, step] = [node, ++this.#step];
    this.heading = node;
    const stage = this.#stages.get(node) ?? (await this.ask(tokens, { since: tokens.length }));
    if (step === this.#step) this.#arrive(node, stage, false);
  }

  /** @param {string} token */
  async play(token) {
    const { node } = this;
    const known = node.children.find(({ ply }) => ply.tokens[0] === token);
    if (known) return this.goTo(known);
    const [{ tokens }, step, spin] = [node, ++this.#step, token === SPIN];
    const stage = await this.ask(spin ? tokens : [...tokens, token], {
      since: tokens.length,
      spin,
    });
    if (step !== this.#step) return;
    const ply = stage?.plies.at(-1);
    this.#arrive(ply ? node.add(ply) : node, stage, true);
  }

  promote() {
    this.node.promote();
    this.changed(this.node, true);
  }

  async prune() {
    const { node } = this;
    await this.goTo(node.parent);
    if (this.node !== node.parent) return;
    this.pruned = { node, restore: node.prune() };
    this.changed(this.node, true);
  }

  unprune() {
    const { pruned } = this;
    this.pruned = null;
    pruned?.restore();
    this.changed(this.node, true);
    return this.goTo(pruned?.node);
  }

  /**
   * @param {Node} node
   * @param {Stage | undefined} stage Without one, the position on show stays.
   * @param {boolean} reshaped
   */
  #arrive(node, stage, reshaped) {
    const from = this.node;
    if (stage) {
      this.#stages.set(node, stage);
      [this.node, this.stage] = [node, stage];
    }
    this.heading = this.node;
    this.changed(from, reshaped);
  }
}

/**
 * The moves that were tried around the line with this address, and around no other.
 * @param {Kept[]} kept
 * @param {string} line
 */
export function triedAround(kept, line) {
  return kept.find(({ lines }) => lines.includes(line))?.tried ?? [];
}

/**
 * @param {Kept[]} kept The newest first.
 * @param {Kept} tree
 * @param {string} was The line by which this tree was known until now.
 */
export function keptWith(kept, tree, was) {
  const own = kept.find(({ lines }) => lines.includes(was));
  const others = kept.filter((other) => other !== own);
  return (tree.tried.length ? [tree, ...others] : others).slice(0, MOST_KEPT);
}
