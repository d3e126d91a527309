/** Turns taps and drags on a panel into picks. A near miss counts, since fingers are blunt. */

/** @import {Board} from "./board.js" */
/** @import {PanelView} from "./panel.js" */
/** @import {Spot} from "../protocol.js" */
/** @import {Point} from "./fit.js" */

/** How far a pointer goes before it drags, and how far outside a target it may land. */
const PIXELS = { drag: 8, reach: 24 };

/**
 * @param {PanelView} view
 * @param {Board} board
 */
export function followPointer(view, board) {
  let dragged = false;

  /**
   * @param {MouseEvent} event
   * @param {Spot[]} spots
   * @param {number} [pixels]
   */
  const near = (event, spots, pixels = 0) =>
    nearest(spots, view.pointAt(event), pixels / view.scale);

  /**
   * What a tap means: the target under it, another piece squarely hit, or the nearest target.
   * @param {MouseEvent} event
   */
  function meant(event) {
    const { next, others } = board.targetsOn(view);
    const under = near(event, view.form.shape.spots);
    const core = (/** @type {Spot} */ spot) => ({
      ...spot,
      width: spot.width / 2,
      height: spot.height / 2,
    });
    const piece =
      under && board.drawing.find(under.id)?.piece ? near(event, [core(under)]) : undefined;
    const missed = () => near(event, next, PIXELS.reach) ?? near(event, others, PIXELS.reach);
    return (near(event, [...next, ...others]) ?? piece ?? missed() ?? under)?.id;
  }

  view.element.addEventListener("click", (event) => {
    // A key or a screen reader presses a button, with no pointer to say where.
    if (!event.detail) board.pick(/** @type {HTMLElement} */ (event.target).dataset.pick);
    else if (!dragged) board.pick(meant(event));
  });

  view.element.addEventListener("pointerdown", (down) => {
    dragged = false;
    const source = down.isPrimary && !down.button && meant(down);
    if (!source || !board.canLift(source)) return;
    const grip = new AbortController();

    /** @param {PointerEvent} event */
    const over = (event) => {
      const { next } = board.targetsOn(view);
      const home = board.drawing.find(source)?.spot ?? [];
      return (near(event, next.concat(home), PIXELS.reach) ?? near(event, view.form.shape.spots))
        ?.id;
    };

    /** @param {PointerEvent} move */
    const carry = (move) => {
      const reach = Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY);
      if (!dragged && reach < PIXELS.drag) return;
      if (!dragged) board.lift(source);
      dragged = true;
      board.carry(source, view.pointAt(move), over(move));
    };

    /** @param {PointerEvent} up */
    const release = (up) => {
      grip.abort();
      if (dragged) board.drop(source, up.type === "pointerup" ? over(up) : undefined);
    };

    addEventListener("pointermove", carry, { signal: grip.signal });
    addEventListener("pointerup", release, { signal: grip.signal });
    addEventListener("pointercancel", release, { signal: grip.signal });
  });
}

/**
 * The nearest spot whose edge is within reach of a point.
 * @param {Spot[]} spots
 * @param {Point} point
 * @param {number} reach
 * @returns {Spot | undefined}
 */
function nearest(spots, { x, y }, reach) {
  /** @param {Spot} spot */
  const outside = (spot) =>
    Math.hypot(
      Math.max(0, Math.abs(spot.x - x) - spot.width / 2),
      Math.max(0, Math.abs(spot.y - y) - spot.height / 2),
    );
  /** @param {Spot} spot */
  const away = (spot) => Math.hypot(spot.x - x, spot.y - y);
  const within = spots.filter((spot) => outside(spot) <= reach);
  return within.sort((a, b) => outside(a) - outside(b) || away(a) - away(b))[0];
}
