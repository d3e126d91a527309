/** What is drawn about a position: where the last move was, a move to make, and one to regret. */

import { fill, svg } from "../dom.js";
import { outline } from "./panel.js";

/** @import {Drawing} from "./drawing.js" */
/** @import {GameEvent, Gesture, Spot} from "../protocol.js" */

/** @typedef {Pick<Gesture, "picks" | "covers" | "row">} Move */

export class Marks {
  /** @type {string[]} */
  #trail = [];
  /** @type {{better?: Move | null, worse?: Move | null}} */
  #advice = {};

  /** @param {Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
  }

  /** @param {GameEvent[]} events Those that have just happened. */
  leaveTrail(events) {
    const trail = [...new Set(events.flatMap(footprints))];
    if (String(trail) === String(this.#trail)) return;
    this.#trail = trail;
    this.#drawTrail();
  }

  /**
   * @param {Move | null} [better]
   * @param {Move | null} [worse]
   */
  pointOut(better, worse) {
    this.#advice = { better, worse };
    this.#drawAdvice();
  }

  redraw() {
    this.#drawTrail();
    this.#drawAdvice();
  }

  #drawTrail() {
    for (const view of this.drawing.views.values()) fill(view.trail);
    for (const { view, spot } of this.#places(this.#trail)) view.trail.append(outline(spot));
  }

  #drawAdvice() {
    const { better, worse } = this.#advice;
    for (const view of this.drawing.views.values()) fill(view.advice);
    if (worse) this.#drawMove(worse, "worse", CROSS);
    if (better) this.#drawMove(better, "better", worse ? TICK : "");
  }

  /**
   * A move's spots outlined, and an arrow for each piece that travels.
   * @param {Move} move
   * @param {string} kind
   * @param {string} sign A path to pin to its last spot, where two moves must be told apart.
   */
  #drawMove(move, kind, sign) {
    const places = this.#places([...new Set([...move.picks, ...move.covers])]);
    const [last] = this.#places(move.picks.slice(-1)).concat(places);
    for (const view of new Set(places.map((place) => place.view))) {
      const own = places.filter((place) => place.view === view);
      const journeys = this.drawing
        .journeys(move)
        .filter(([from, to]) => from.view === view && to.view === view);
      const { unit } = view.form;
      const drawn = [
        move.row ? outline(span(own.map(({ spot }) => spot))) : own.map((it) => ring(it, unit)),
        journeys.map(([from, to]) => arrow(from.spot, to.spot, unit)),
        sign && last.view === view && pin(last.spot, sign, unit, kind === "worse" ? -1 : 1),
      ];
      view.advice.append(svg("g", { class: kind }, drawn));
    }
  }

  /** @param {string[]} ids */
  #places(ids) {
    return ids.flatMap((id) => this.drawing.find(id) ?? []);
  }
}

const [TICK, CROSS] = ["M-5 0l3.5 4L5-4", "M-4-4l8 8m0-8l-8 8"];

/**
 * Where an event left its mark: both ends of a journey, or all that it points out.
 * @param {GameEvent} event
 */
function footprints({ kind, piece, path }) {
  if (kind === "place") return path.slice(-1);
  return piece ? [...path.slice(0, 1), ...path.slice(-1)] : path;
}

/**
 * Round a piece it stands off, since a piece that can be picked has a ring of its own.
 * @param {import("./drawing.js").Place} place
 * @param {number} unit
 */
function ring({ spot, piece }, unit) {
  if (!piece) return outline(spot);
  const more = Math.min(0.28 * unit, 14);
  const wide = { ...spot, width: spot.width + more, height: spot.height + more };
  return svg("g", { class: "clear" }, outline(wide), outline(wide));
}

/**
 * The one spot that covers a row of them.
 * @param {Spot[]} spots
 * @returns {Spot}
 */
function span(spots) {
  const [first] = spots;
  const [xs, ys] = [spots.map(({ x }) => x), spots.map(({ y }) => y)];
  const [left, right, top, foot] = [
    Math.min(...xs),
    Math.max(...xs),
    Math.min(...ys),
    Math.max(...ys),
  ];
  const size = { width: right - left + first.width, height: foot - top + first.height };
  return { ...first, ...size, x: (left + right) / 2, y: (top + foot) / 2 };
}

/**
 * @param {Spot} spot
 * @param {string} d
 * @param {number} unit
 * @param {1 | -1} side
 */
function pin({ x, y }, d, unit, side) {
  const transform = `translate(${x + side * 0.4 * unit} ${y - 0.4 * unit}) scale(${unit / 34})`;
  return svg("g", { class: "pin", transform }, svg("circle", { r: 9 }), svg("path", { d }));
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} unit
 */
function arrow(from, to, unit) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [shaft, head, neck] = [unit * 0.09, unit * 0.26, length - unit * 0.45];
  return svg("path", {
    class: "arrow",
    d: `M${unit * 0.25} ${-shaft}H${neck}V${-head}L${length} 0L${neck} ${head}V${shaft}H${unit * 0.25}z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}
