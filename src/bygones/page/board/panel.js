/** One panel of the drawing on the screen. It patches only the pieces and marks that changed. */

import { fill, h, svg } from "../dom.js";
import { formsOf, sizeOf } from "./fit.js";

/** @import {Panel, Piece, Spot} from "../protocol.js" */
/** @import {Fitted, Form, Point} from "./fit.js" */

export class PanelView {
  /** @type {Map<string, {piece: Piece, node: SVGGElement, place: string}>} */
  #drawn = new Map();
  /** @type {Map<string, Spot>} */
  #spots = new Map();
  /** @type {Record<string, string>} */
  #marksByShape = {};
  #marksText = "";
  #backdrop = svg("g");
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
    this.forms = formsOf(panel);
    /** The drawing in use. */
    this.form = this.forms[0];
    const layers = [this.#backdrop, this.#marks, this.trail, this.#pieces, this.advice];
    this.picture = svg("svg", { "aria-hidden": "true" }, layers);
    this.element = h(
      "div",
      { class: "panel", role: "group", "aria-label": panel.title, "data-panel": panel.id },
      [this.picture, this.#words, this.targets],
    );
    this.#draw(this.form);
  }

  /**
   * Take this size, in this drawing.
   * @param {Fitted} fitted
   */
  fit(fitted) {
    this.element.style.width = `${sizeOf(fitted).width}px`;
    if (fitted.form !== this.form) this.#draw(fitted.form);
  }

  /** @param {Form} form */
  #draw(form) {
    const { shape, x, y, width, height, unit } = form;
    const { pieces } = this;
    this.form = form;
    this.#spots = new Map(shape.spots.map((spot) => [spot.id, spot]));
    this.#backdrop.innerHTML = shape.backdrop;
    this.picture.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.element.classList.toggle("cropped", width < shape.width || height < shape.height);
    this.element.style.setProperty("--aspect", String(width / height));
    this.element.style.setProperty("--unit", `${unit}px`);
    for (const { id } of pieces) this.take(id);
    this.show(pieces, this.#marksByShape);
  }

  /**
   * @param {Piece[]} pieces Those on this panel, the topmost last.
   * @param {Record<string, string>} marks By the id of the drawing that they are for.
   */
  show(pieces, marks) {
    const text = marks[this.form.shape.id] ?? "";
    this.#marksByShape = marks;
    if (text !== this.#marksText) this.#marks.innerHTML = this.#marksText = text;
    const kept = new Set(pieces.map((piece) => piece.id));
    for (const id of this.#drawn.keys()) if (!kept.has(id)) this.take(id);
    pieces.forEach((piece, n) => {
      const node = this.put(piece);
      const there = this.#pieces.children[n];
      if (there !== node) this.#pieces.insertBefore(node, there);
    });
    const spoken = pieces.filter(({ label }) => label).map((piece) => this.describe(piece));
    if (spoken.join(". ") !== this.#words.textContent) fill(this.#words, spoken.join(". "));
  }

  /**
   * A piece and its place, in words.
   * @param {Piece} piece
   */
  describe({ label, spot }) {
    const place = this.spot(spot)?.label ?? "";
    return label.includes(place) ? label : `${label}, ${place}`;
  }

  /**
   * A spot as it lies in the drawing in use.
   * @param {string} id
   */
  spot(id) {
    return this.#spots.get(id);
  }

  /**
   * Where a piece stands in the drawing in use.
   * @param {Piece} piece
   * @returns {Point}
   */
  locate(piece) {
    const { shape } = this.form;
    const at = piece.at[shape.id];
    if (at) return { x: at[0], y: at[1] };
    const { x, y } = (shape !== this.panel && this.spot(piece.spot)) || piece;
    return { x, y };
  }

  /**
   * The same piece, in the middle of another spot.
   * @param {Piece} piece
   * @param {string} spot
   * @returns {Piece}
   */
  moved(piece, spot) {
    const { x, y } = this.panel.spots.find(({ id }) => id === spot) ?? piece;
    return { ...piece, x, y, spot, at: {} };
  }

  /**
   * Draw one piece where it stands, and return its element.
   * @param {Piece} piece
   * @param {string} [place] A transform that holds it elsewhere for now.
   */
  put(piece, place = placing(this.locate(piece), piece.angle)) {
    const old = this.#drawn.get(piece.id);
    const node = old?.node ?? this.#pieces.appendChild(svg("g", { "data-piece": piece.id }));
    if (old?.piece.look !== piece.look) node.innerHTML = this.form.shape.looks[piece.look] ?? "";
    if (old?.place !== place) node.style.transform = place;
    this.#drawn.set(piece.id, { piece, node, place });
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

  /** How many pixels one unit of the drawing takes. */
  get scale() {
    return this.element.getBoundingClientRect().width / this.form.width;
  }

  /**
   * The point of the drawing that is under the pointer.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    const { form, scale } = this;
    return { x: form.x + (clientX - left) / scale, y: form.y + (clientY - top) / scale };
  }

  /**
   * Lay an element of `targets` over a spot, at any size of the panel.
   * @param {HTMLElement} element
   * @param {Spot} spot
   */
  layOver(element, { x, y, width, height }) {
    const { form } = this;
    const across = (/** @type {number} */ length) => `${(100 * length) / form.width}%`;
    const down = (/** @type {number} */ length) => `${(100 * length) / form.height}%`;
    const [left, top] = [across(x - form.x - width / 2), down(y - form.y - height / 2)];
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
