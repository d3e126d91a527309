/** One panel of the drawing on the screen. It patches only the pieces and marks that changed. */

import { fill, h, svg } from "../dom.js";

/** @import {Panel, Piece, Point, Spot} from "./types.js" */

export class PanelView {
  /** @type {Map<string, {piece: Piece, node: SVGGElement}>} */
  #drawn = new Map();
  #marksText = "";
  #marks = svg("g");
  #pieces = svg("g");
  #words = h("p", { class: "unseen" });
  /** For outlines that lie under the pieces, such as the last move's. */
  trail = svg("g", { class: "trail" });
  /** For arrows and outlines that lie over the pieces. */
  advice = svg("g", { class: "advice" });
  /** For the buttons that lie over the drawing. */
  targets = h("div", { class: "targets" });

  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    const backdrop = svg("g");
    backdrop.innerHTML = panel.backdrop;
    this.picture = svg(
      "svg",
      { viewBox: `0 0 ${panel.width} ${panel.height}`, "aria-hidden": "true" },
      [backdrop, this.#marks, this.trail, this.#pieces, this.advice],
    );
    this.element = h(
      "div",
      { class: "panel", role: "group", "aria-label": panel.title, "data-panel": panel.id },
      [this.picture, this.#words, this.targets],
    );
    this.element.style.setProperty("--aspect", String(panel.width / panel.height));
    const sides = panel.spots.map((spot) => Math.min(spot.width, spot.height));
    /** The side of an ordinary spot, which is also about the size of a piece. */
    this.unit = sides.sort((a, b) => a - b)[sides.length >> 1] ?? panel.width / 12;
    this.element.style.setProperty("--unit", `${this.unit}px`);
  }

  /**
   * @param {Piece[]} pieces Those on this panel, the topmost last.
   * @param {string} marks
   */
  show(pieces, marks) {
    if (marks !== this.#marksText) this.#marks.innerHTML = this.#marksText = marks;
    const kept = new Set(pieces.map((piece) => piece.id));
    for (const id of this.#drawn.keys()) if (!kept.has(id)) this.take(id);
    pieces.forEach((piece, n) => {
      const node = this.put(piece);
      const there = this.#pieces.children[n];
      if (there !== node) this.#pieces.insertBefore(node, there);
    });
    const spoken = pieces.filter(({ label }) => label).map((piece) => this.describe(piece));
    fill(this.#words, spoken.join(". "));
  }

  /**
   * A piece and its place, in words.
   * @param {Piece} piece
   */
  describe({ label, spot }) {
    const place = this.panel.spots.find(({ id }) => id === spot)?.label ?? "";
    return label.includes(place) ? label : `${label}, ${place}`;
  }

  /**
   * Draw one piece where it stands, and return its element.
   * @param {Piece} piece
   */
  put(piece) {
    const old = this.#drawn.get(piece.id);
    const node = old?.node ?? this.#pieces.appendChild(svg("g", { "data-piece": piece.id }));
    if (old?.piece.look !== piece.look) node.innerHTML = this.panel.looks[piece.look];
    node.style.transform = placing(piece, piece.angle);
    this.#drawn.set(piece.id, { piece, node });
    return node;
  }

  /** @param {string} id */
  take(id) {
    this.#drawn.get(id)?.node.remove();
    this.#drawn.delete(id);
  }

  /** The pieces as they are drawn now, which may be ahead of the scene. */
  get pieces() {
    return [...this.#drawn.values()].map(({ piece }) => piece);
  }

  /** @param {string} id */
  nodeOf(id) {
    return this.#drawn.get(id)?.node;
  }

  /**
   * The point of the drawing that is under the pointer.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const box = this.picture.getBoundingClientRect();
    const scale = this.panel.width / box.width;
    return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale };
  }

  /**
   * Lay an element of `targets` over a spot, at any size of the panel.
   * @param {HTMLElement} element
   * @param {Spot} spot
   */
  layOver(element, { x, y, width, height }) {
    const across = (/** @type {number} */ length) => `${(100 * length) / this.panel.width}%`;
    const down = (/** @type {number} */ length) => `${(100 * length) / this.panel.height}%`;
    const [left, top] = [across(x - width / 2), down(y - height / 2)];
    Object.assign(element.style, { left, top, width: across(width), height: down(height) });
  }
}

/**
 * The CSS transform that puts a piece at a point.
 * @param {Point} point
 */
export function placing({ x, y }, angle = 0, scale = 1) {
  return `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale})`;
}

/**
 * A spot's shape, for the style sheet to colour.
 * @param {Spot} spot
 */
export function outline({ x, y, width, height, round }) {
  const rx = Math.min(width, height) / (round ? 2 : 10);
  return svg("rect", { x: x - width / 2, y: y - height / 2, width, height, rx });
}
