/** The moves that have been tried, as a tree. A node's first child is its main line. */

/** @import {Ply} from "../protocol.js" */

export class Node {
  /** @type {Node[]} */
  children = [];

  /**
   * @param {Ply} ply
   * @param {Node | null} parent
   */
  constructor({ tokens, seat, number, label }, parent = null) {
    this.ply = { tokens, seat, number, label };
    this.parent = parent;
  }

  /** From the root to this node. */
  get path() {
    const path = [];
    for (let /** @type {Node | null} */ node = this; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** Every token that leads here. */
  get tokens() {
    return this.path.flatMap(({ ply }) => ply.tokens);
  }

  /** The end of the line that goes on from here. */
  get last() {
    /** @type {Node} */
    let node = this;
    while (node.children.length) [node] = node.children;
    return node;
  }

  /** The first node of the variation that this is in; undefined on the main line. */
  get branch() {
    return this.path.findLast((node) => node.parent && node.parent.children[0] !== node);
  }

  /**
   * The child that these tokens lead to, made if it is new.
   * @param {Ply} ply
   */
  add(ply) {
    const known = this.children.find((child) => String(child.ply.tokens) === String(ply.tokens));
    const child = known ?? new Node(ply, this);
    if (!known) this.children.push(child);
    return child;
  }

  /** Make the way to this node the main line. */
  promote() {
    for (const node of this.path) {
      const { parent } = node;
      if (parent) parent.children = [node, ...parent.children.filter((other) => other !== node)];
    }
  }

  /** Take this node out of the tree, with all that follows it. Returns a way to put it back. */
  prune() {
    const siblings = this.parent?.children ?? [];
    const place = siblings.indexOf(this);
    siblings.splice(place, 1);
    return () => this.parent?.children.splice(place, 0, this);
  }

  /**
   * Every node below this one with the place of its parent in the list, or -1 for this one. It is
   * flat, since a long game would be nested too deep for JSON.
   * @returns {[number, Ply][]}
   */
  flatten() {
    /** @type {[number, Node][]} */
    const nodes = this.children.map((child) => [-1, child]);
    for (const [place, [, node]] of nodes.entries()) {
      for (const child of node.children) nodes.push([place, child]);
    }
    return nodes.map(([parent, { ply }]) => [parent, ply]);
  }

  /** @param {[number, Ply][]} flat As `flatten` gives it. */
  graft(flat) {
    /** @type {Node[]} */
    const nodes = [];
    for (const [parent, ply] of flat) nodes.push((nodes[parent] ?? this).add(ply));
  }
}
