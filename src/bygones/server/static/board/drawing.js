/** All the panels of a table, arranged and filled as a scene says. */

import { openDialog } from "../dialog.js";
import { button, fill, h, svg } from "../dom.js";
import { outline, PanelView } from "./panel.js";

/** @import {Gesture, Panel, Piece, Scene, Spot} from "./types.js" */
/** @typedef {{view: PanelView, spot: Spot, piece?: Piece}} Place */

/** @type {Scene} The scene of a game that has no drawing. */
export const BARE = { main: "", tray: [], aside: [], pieces: [], marks: {}, notes: [], sheets: [] };

export class Drawing {
  main = h("div", { class: "main" });
  tray = h("div", { class: "tray" });
  aside = h("div", { class: "aside" });
  scene = BARE;
  /** @type {Map<string, Place>} */
  #spots = new Map();

  /** @param {Panel[]} panels */
  constructor(panels) {
    this.views = new Map(panels.map((panel) => [panel.id, new PanelView(panel)]));
    for (const view of this.views.values()) {
      for (const spot of view.panel.spots) this.#spots.set(spot.id, { view, spot });
    }
  }

  /** @param {Scene} scene */
  show(scene) {
    this.arrange(scene);
    this.scene = scene;
    for (const [id, view] of this.views) {
      const pieces = scene.pieces.filter((piece) => piece.panel === id);
      view.show(pieces, scene.marks[id] ?? "");
    }
  }

  /**
   * Put the panels where the scene wants them, and leave their pieces be.
   * @param {Scene} scene
   */
  arrange({ main, tray, aside }) {
    const order = JSON.stringify([main, tray, aside]);
    if (order === this.main.dataset.order) return;
    this.main.dataset.order = order;
    const named = (/** @type {string[]} */ ids) => ids.flatMap((id) => this.views.get(id) ?? []);
    const elements = (/** @type {string[]} */ ids) => named(ids).map((view) => view.element);
    fill(this.main, elements([main]));
    fill(this.tray, elements(tray));
    fill(this.aside, named(aside).map(thumbnail));
  }

  /**
   * Where a spot or a piece is, with the piece that is there.
   * @param {string} id
   * @returns {Place | undefined}
   */
  find(id) {
    const { pieces } = this.scene;
    const place = this.#spots.get(id);
    if (place) return { ...place, piece: pieces.findLast((piece) => piece.spot === id) };
    const piece = pieces.find((other) => other.id === id);
    const view = piece && this.views.get(piece.panel);
    if (!view) return undefined;
    const size = { width: view.unit, height: view.unit, round: true };
    return { view, piece, spot: { id, label: piece.label, x: piece.x, y: piece.y, ...size } };
  }

  /**
   * Outline these spots and no others, to show what has just happened.
   * @param {string[]} ids
   */
  leaveTrail(ids) {
    for (const view of this.views.values()) fill(view.trail);
    for (const id of new Set(ids)) {
      const place = this.#spots.get(id);
      place?.view.trail.append(outline(place.spot));
    }
  }

  /**
   * Show a move without making it: its spots outlined, and an arrow for each piece that travels.
   * @param {Pick<Gesture, "picks" | "covers"> | null} gesture Null rubs it out.
   */
  pointOut(gesture) {
    for (const view of this.views.values()) fill(view.advice);
    if (!gesture) return;
    const ids = [...new Set([...gesture.picks, ...gesture.covers])];
    for (const { view, spot } of ids.flatMap((id) => this.find(id) ?? [])) {
      view.advice.append(outline(spot));
    }
    for (const [from, to] of this.journeys(gesture.picks)) {
      if (from.view === to.view) from.view.advice.append(arrow(from.spot, to.spot, to.view.unit));
    }
  }

  /**
   * The moves that picks stand for: each a piece, and the spot picked after it.
   * @param {string[]} picks
   * @returns {[Place & {piece: Piece}, Place][]}
   */
  journeys(picks) {
    const [from, to] = picks.slice(0, 2).map((id) => this.find(id));
    if (!from || !to) return [];
    const { piece } = from;
    if (!piece || !this.#spots.has(picks[1])) return this.journeys(picks.slice(1));
    return [[{ ...from, piece }, to], ...this.journeys(picks.slice(2))];
  }
}

/** @param {PanelView} view */
function thumbnail(view) {
  const { title } = view.panel;
  const enlarge = () => {
    openDialog(title, h("div", { class: "enlarged" }, view.picture.cloneNode(true)));
  };
  const caption = button(title, enlarge, { class: "quiet", "aria-label": `Enlarge: ${title}` });
  return h("div", { class: "thumbnail" }, view.element, caption);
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
    d: `M${unit * 0.25} ${-shaft}H${neck}V${-head}L${length} 0L${neck} ${head}V${shaft}H${unit * 0.25}z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}
