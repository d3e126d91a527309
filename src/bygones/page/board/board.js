/**
 * A board to play on. It fills the space that it is given, is handed the legal gestures, and never
 * judges a move. It knows nothing of tables or servers:
 *
 *     const board = new Board(panels);
 *     stage.append(board.element);
 *     bar.append(board.controls);
 *     board.show(scene);
 *     board.offer({ gestures, play: (token) => … });
 */

import { h, refill } from "../dom.js";
import { buttonsFor } from "./buttons.js";
import { Drawing } from "./drawing.js";
import { steer } from "./keyboard.js";
import { Marks } from "./marks.js";
import { Motion } from "./motion.js";
import { placing } from "./panel.js";
import { Picking } from "./picking.js";
import { followPointer } from "./pointer.js";
import { Targets } from "./targets.js";

/** @import {Move} from "./marks.js" */
/** @import {PanelView} from "./panel.js" */
/** @import {GameEvent, Gesture, Panel, Scene} from "../protocol.js" */
/** @import {Point} from "./fit.js" */

/**
 * @typedef {object} Offer
 * @property {Gesture[]} gestures
 * @property {(token: string) => unknown} play Called once, with the token that the player made.
 * @property {(picks: string[]) => unknown} [stray] Called with picks that lead to no legal token.
 * @property {(prompt: string) => unknown} [prompted] Called when `Board.prompt` changes.
 */

export class Board {
  /** The buttons that go with the board: moves that need no pick, confirming and cancelling. */
  controls = h("div", { class: "controls" });
  /** What to say in the middle of a gesture, such as how much is left to move; or "". */
  prompt = "";
  /** @type {(Offer & {picking: Picking}) | null} */
  #offer = null;
  /** @type {Motion | null} */
  #motion = null;
  /** @type {Gesture | undefined} The row that a drag would lay if it ended now. */
  #swept;
  /** Whether the keyboard was here when the last targets went, and so should come back. */
  #wantsFocus = false;
  #offers = 0;
  #marks;
  #targets;

  /** @param {Panel[]} panels */
  constructor(panels) {
    this.drawing = new Drawing(panels, () => {
      this.#marks.redraw();
      this.#drawTargets();
    });
    this.#marks = new Marks(this.drawing);
    this.#targets = new Targets(this.drawing);
    const { element, tray, views } = this.drawing;
    this.element = element;
    for (const view of views.values()) followPointer(view, this);
    // Where there is only one thing to do, such as to spin, a tap on the tray does it.
    tray.addEventListener("click", () => {
      const [only, ...others] = this.#offer?.gestures ?? [];
      if (only && !only.picks.length && !others.length) this.#play(only);
    });
    for (const part of [element, this.controls]) {
      part.addEventListener("keydown", (event) => {
        if (event.key === "Escape") this.#cancel();
        steer(event, this.#targets.all);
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
    this.#marks.pointOut();
    this.#marks.leaveTrail(events);
  }

  /**
   * Like `show`, with the pieces travelling as the events say. A later call cuts it short.
   * @param {Scene} scene
   * @param {GameEvent[]} events
   */
  async animate(scene, events) {
    if (this.#motion) this.show(this.#motion.scene);
    this.offer(null);
    this.#marks.pointOut();
    this.#marks.leaveTrail([]);
    const motion = new Motion(this.drawing, scene);
    this.#motion = motion;
    await motion.play(events);
    if (this.#motion === motion) this.show(scene, events);
  }

  /**
   * Let the player make one of these gestures on the scene that is shown.
   * @param {Offer | null} offer
   */
  offer(offer) {
    const holdsPiece = (/** @type {string} */ id) => Boolean(this.drawing.find(id)?.piece);
    this.#offer = offer && { ...offer, picking: new Picking(offer.gestures, holdsPiece) };
    // The next move may have the same buttons in the same places: see `taps.js`.
    this.element.dataset.about = this.controls.dataset.about = offer ? String(++this.#offers) : "";
    this.#draw();
  }

  /**
   * Show a move without making it, until the scene changes.
   * @param {Move | null} [better]
   * @param {Move | null} [worse] A move to show crossed out beside it.
   */
  pointOut(better, worse) {
    this.#marks.pointOut(better, worse);
  }

  /** Bring the keyboard to the next move, now or as soon as there is one to make. */
  focus() {
    this.element.focus({ preventScroll: true });
    this.#draw();
  }

  // What the pointer reports.

  /**
   * The player picked a spot or a piece, or with no `id` the bare board.
   * @param {string | undefined} id
   * @param {boolean} [dragged] Whether a drag ended there.
   */
  pick(id, dragged = false) {
    if (!this.#offer) return;
    const { picking, stray } = this.#offer;
    if (!id || !picking.pick(id)) {
      if (id) stray?.([...picking.picks, id]);
      picking.restart();
    }
    const { made } = picking;
    // A row that is swept has shown its score on the way.
    if (!made || (made.confirm && !(dragged && made.row))) return this.#draw();
    if (dragged) this.#movePieces(picking);
    this.#play(made);
  }

  /** @param {string} id */
  canLift(id) {
    const picking = this.#offer?.picking;
    if (!picking || !(picking.row || this.drawing.find(id)?.piece)) return false;
    const goesOn = picking.gestures.some(({ picks }) => picks.slice(0, -1).includes(id));
    return goesOn && [...picking.first, ...picking.next, picking.picks.at(-1)].includes(id);
  }

  /**
   * A drag begins.
   * @param {string} id
   */
  lift(id) {
    const picking = this.#offer?.picking;
    if (picking?.row) picking.restart();
    if (picking?.picks.at(-1) !== id) this.pick(id);
    const { view, piece } = this.drawing.find(id) ?? {};
    const node = piece && view?.nodeOf(piece.id);
    node?.parentNode?.append(node);
  }

  /**
   * A drag goes on.
   * @param {string} from
   * @param {Point} point
   * @param {string | undefined} over The spot that it would end on.
   */
  carry(from, point, over) {
    const picking = this.#offer?.picking;
    if (picking?.picks.at(-1) !== from) return;
    const { view, piece } = this.drawing.find(from) ?? {};
    if (!picking.row) return piece && view?.put(piece, placing(point, 0, 1.25));
    const [swept] = picking.through(over ?? "");
    return swept !== this.#swept && this.#draw(swept);
  }

  /**
   * A drag ends.
   * @param {string} from
   * @param {string | undefined} to
   */
  drop(from, to) {
    const picking = this.#offer?.picking;
    if (to === from) return this.#draw();
    if (to && picking?.next.includes(to)) return this.pick(to, true);
    if (to && picking) this.#offer?.stray?.([...picking.picks, to]);
    this.#cancel();
  }

  /**
   * The spots of a panel that would go on with the gesture, and those that would change it.
   * @param {PanelView} view
   */
  targetsOn(view) {
    const { next = [], first = [], picks = [] } = this.#offer?.picking ?? {};
    const spots = (/** @type {string[]} */ ids) =>
      ids.map((id) => this.drawing.find(id)).flatMap((it) => (it?.view === view ? it.spot : []));
    return { next: spots(next), others: spots([...picks.slice(-1), ...first]) };
  }

  #cancel() {
    this.#offer?.picking.restart();
    this.#draw();
  }

  /** @param {Gesture} gesture */
  #choose({ picks }) {
    if (this.#offer) this.#offer.picking.picks = [...picks];
    this.focus();
  }

  /** @param {Gesture} gesture */
  #play(gesture) {
    const offer = this.#offer;
    this.offer(null);
    offer?.play(gesture.token);
  }

  /** @param {Gesture} [swept] */
  #draw(swept) {
    const { activeElement } = document;
    const focused = [this.element, this.controls].some((part) => part.contains(activeElement));
    this.#wantsFocus = focused || (this.#wantsFocus && activeElement === document.body);
    const picking = this.#offer?.picking;
    this.#swept = swept;
    if (picking) this.#movePieces(picking);
    this.#drawTargets();
    const hands = {
      play: this.#play.bind(this),
      choose: this.#choose.bind(this),
      cancel: this.#cancel.bind(this),
    };
    refill(this.controls, picking && buttonsFor(picking, hands));
    const prompt = (swept ?? picking?.made)?.confirm || picking?.prompt || "";
    if (prompt !== this.prompt) {
      this.prompt = prompt;
      this.#offer?.prompted?.(prompt);
    }
    if (!this.#wantsFocus) return;
    const next = picking?.whole.length
      ? this.controls.querySelector("button")
      : this.#targets.entry;
    (next ?? this.element).focus({ preventScroll: true });
  }

  #drawTargets() {
    const picking = this.#offer?.picking;
    const shown = this.#swept ? [this.#swept] : picking?.picks.length ? picking.whole : [];
    this.#targets.draw(
      picking,
      shown.flatMap((gesture) => gesture.covers),
    );
  }

  /**
   * Show each picked piece on the spot picked for it.
   * @param {Picking} picking
   */
  #movePieces(picking) {
    this.drawing.show(this.drawing.scene);
    for (const [{ view, piece }, to] of this.drawing.journeys(picking)) {
      if (to.view === view) view.put(view.moved(piece, to.spot.id));
    }
  }
}
