/** A board to play on. It is handed the legal gestures, and never judges a move. */

import { fill, h, refill } from "../dom.js";
import { buttonsFor } from "./buttons.js";
import { Drawing } from "./drawing.js";
import { steer } from "./keyboard.js";
import { Motion, still } from "./motion.js";
import { Picking } from "./picking.js";
import { followPointer } from "./pointer.js";

/** @import {PanelView} from "./panel.js" */
/** @import {GameEvent, Gesture, Panel, Scene} from "./types.js" */

/**
 * @typedef {object} Offer
 * @property {Gesture[]} gestures
 * @property {(token: string) => unknown} play Called once, with the token that the player made.
 * @property {(picks: string[]) => unknown} [stray] Called with picks that lead to no legal token.
 */

export class Board {
  /** The buttons that go with the board: moves that need no pick, confirming and cancelling. */
  controls = h("div", { class: "controls" });
  /** @type {(Offer & {picking: Picking}) | null} */
  #offer = null;
  /** @type {Motion | null} */
  #motion = null;
  /** @type {HTMLElement[]} */
  #targets = [];
  /** Whether the keyboard was here when the last targets went, and so should come back. */
  #wantsFocus = false;

  /** @param {Panel[]} panels */
  constructor(panels) {
    this.drawing = new Drawing(panels);
    const { main, tray, aside, views } = this.drawing;
    this.element = h("div", { class: "board", tabindex: -1 }, main, tray, aside);
    for (const view of views.values()) followPointer(view, this);
    // Where there is only one thing to do, such as to spin, a tap on the tray does it.
    tray.addEventListener("click", () => {
      const [only, ...others] = this.#offer?.gestures ?? [];
      if (only && !only.picks.length && !others.length) this.#play(only);
    });
    for (const part of [this.element, this.controls]) {
      part.addEventListener("keydown", (event) => {
        if (event.key === "Escape") this.#cancel();
        steer(event, this.#targets);
      });
    }
  }

  /**
   * Show a scene at once, and withdraw any offer.
   * @param {Scene} scene
   * @param {GameEvent[]} [events] Those that led to it, to mark where they happened.
   */
  show(scene, events = []) {
    this.offer(null);
    this.#motion?.hurry();
    this.#motion = null;
    this.drawing.show(scene);
    this.drawing.pointOut(null);
    this.drawing.leaveTrail(events.flatMap(footprints));
  }

  /**
   * Like `show`, with the pieces travelling as the events say. A later call cuts it short.
   * @param {Scene} scene
   * @param {GameEvent[]} events
   */
  async animate(scene, events) {
    if (this.#motion) this.show(this.#motion.scene);
    this.offer(null);
    this.drawing.pointOut(null);
    this.drawing.leaveTrail([]);
    const motion = new Motion(this.drawing, scene);
    this.#motion = motion;
    if (!still()) await motion.play(events);
    if (this.#motion === motion) this.show(scene, events);
  }

  /**
   * Let the player make one of these gestures on the scene that is shown.
   * @param {Offer | null} offer
   */
  offer(offer) {
    const holdsPiece = (/** @type {string} */ id) => Boolean(this.drawing.find(id)?.piece);
    this.#offer = offer && { ...offer, picking: new Picking(offer.gestures, holdsPiece) };
    this.#draw();
  }

  /**
   * Show a move as a hint, until the scene changes.
   * @param {Pick<Gesture, "picks" | "covers"> | null} gesture
   */
  pointOut(gesture) {
    this.drawing.pointOut(gesture);
  }

  /** Bring the keyboard to the next move, now or as soon as there is one to make. */
  focus() {
    this.element.focus({ preventScroll: true });
    this.#draw();
  }

  /**
   * The player picked a spot or a piece, or with no `id` the bare board.
   * @param {string | undefined} id
   * @param {boolean} [carried] Whether a piece was dragged there, and so need not travel.
   */
  pick(id, carried = false) {
    if (!this.#offer) return;
    const { picking, stray } = this.#offer;
    if (!id || !picking.pick(id)) {
      if (id) stray?.([...picking.picks, id]);
      picking.restart();
    }
    if (!picking.settled) return this.#draw();
    if (carried) this.#movePieces(picking.picks);
    this.#play(picking.settled);
  }

  /**
   * A drag begins. Returns the piece to carry, if there is one.
   * @param {string} id
   */
  lift(id) {
    if (this.#offer?.picking.picks.at(-1) !== id) this.pick(id);
    const { view, piece } = this.drawing.find(id) ?? {};
    const carrying = piece && this.#offer?.picking.picks.at(-1) === id;
    const node = carrying ? view?.nodeOf(piece.id) : undefined;
    return node?.parentNode?.appendChild(node);
  }

  /**
   * A drag ends.
   * @param {string} from
   * @param {string | undefined} to
   */
  drop(from, to) {
    if (to === from) this.#draw();
    else this.pick(to, true);
  }

  /**
   * The spots of a panel on which a pick means something now.
   * @param {PanelView} view
   */
  targetsOn(view) {
    return this.#places.filter((place) => place.view === view).map((place) => place.spot);
  }

  get #places() {
    if (!this.#offer) return [];
    const { next, first, picks } = this.#offer.picking;
    const ids = new Set([...next, ...picks.slice(-1), ...first]);
    return [...ids].flatMap((id) => this.drawing.find(id) ?? []);
  }

  #cancel() {
    this.#offer?.picking.restart();
    this.#draw();
  }

  /** @param {Gesture} gesture */
  #play(gesture) {
    const offer = this.#offer;

    this.offer(null);
    offer?.play(gesture.token);
  }

  #draw() {
    const { activeElement } = document;
    const focused = [this.element, this.controls].some((part) => part.contains(activeElement));
    this.#wantsFocus = focused || (this.#wantsFocus && activeElement === document.body);
    const picking = this.#offer?.picking;
    if (picking) this.#movePieces(picking.picks);
    this.#drawTargets(picking);
    refill(
      this.controls,
      picking &&
        buttonsFor(
          picking,
          (gesture) => this.#play(gesture),
          () => this.#draw(),
        ),
    );
    if (!this.#wantsFocus) return;
    const first = this.#targets.find((target) => !target.tabIndex);
    const confirm = this.controls.querySelector("button");
    const next = (picking?.whole.length ? confirm : first) ?? this.element;
    next.focus({ preventScroll: true });
  }

  /**
   * Show each picked piece on the spot picked for it.
   * @param {string[]} picks
   */
  #movePieces(picks) {
    this.drawing.show(this.drawing.scene);
    for (const [{ view, piece }, to] of this.drawing.journeys(picks)) {
      if (to.view === view) view.put({ ...piece, x: to.spot.x, y: to.spot.y, spot: to.spot.id });
    }
  }

  /** @param {Picking | undefined} picking */
  #drawTargets(picking) {
    for (const view of this.drawing.views.values()) fill(view.targets);
    this.#targets = [];
    if (!picking) return;
    const { next, picks, whole } = picking;
    const covered = picks.length ? whole.flatMap((gesture) => gesture.covers) : [];
    for (const id of new Set([...next, ...picks, ...covered, ...picking.first])) {
      const place = this.drawing.find(id);
      if (!place) continue;
      const { view, spot, piece } = place;
      const picked = picks.includes(id) || covered.includes(id);
      const state = next.includes(id) ? "open" : picked ? "picked" : "other";
      const target = h("button", {
        type: "button",
        class: `target ${state} ${piece ? "held" : "bare"} ${spot.round ? "round" : ""}`,
        tabindex: -1,
        "data-pick": id,
        "aria-label": piece ? view.describe(piece) : spot.label,
        "aria-pressed": picked && "true",
      });
      view.layOver(target, spot);
      view.targets.append(target);
      this.#targets.push(target);
    }
    this.#targets.sort(readingOrder);
    this.#targets.find((target) => target.matches(".open"))?.setAttribute("tabindex", "0");
  }
}

/**
 * Where an event left its mark: both ends of a journey, or all that it points out.
 * @param {GameEvent} event
 */
function footprints({ piece, path }) {
  return piece ? [...path.slice(0, 1), ...path.slice(-1)] : path;
}

/**
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 */
function readingOrder(a, b) {
  const [one, other] = [a.getBoundingClientRect(), b.getBoundingClientRect()];
  return Math.round(one.y - other.y) || one.x - other.x;
}
