/** Turns taps and drags on a panel into picks. A near miss counts, since fingers are blunt. */

import { placing } from "./panel.js";

/** @import {Board} from "./board.js" */
/** @import {PanelView} from "./panel.js" */
/** @import {Point, Spot} from "./types.js" */

const DRAG_PIXELS = 7;
/** How far outside a target a pointer may be, as a share of the target's size. */
const SLACK = 0.2;

/**
 * @param {PanelView} view
 * @param {Board} board
 */
export function followPointer(view, board) {
  let dragged = false;

  /** @param {MouseEvent} event */
  const targetAt = (event) => nearest(board.targetsOn(view), view.pointAt(event), SLACK);
  /** @param {MouseEvent} event */
  const anythingAt = (event) =>
    targetAt(event) ?? nearest(view.panel.spots, view.pointAt(event), 0);

  view.element.addEventListener("click", (event) => {
    // A key or a screen reader presses a button, with no pointer to say where.
    if (!event.detail) board.pick(/** @type {HTMLElement} */ (event.target).dataset.pick);
    else if (!dragged) board.pick(anythingAt(event)?.id);
  });

  view.element.addEventListener("pointerdown", (down) => {
    dragged = false;
    const source = down.isPrimary && !down.button && targetAt(down);
    if (!source) return;
    const grip = new AbortController();
    /** @type {SVGGElement | undefined} */
    let carried;

    /** @param {PointerEvent} move */
    const carry = (move) => {
      const reach = Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY);
      if (!dragged && reach < DRAG_PIXELS) return;
      if (!dragged) carried = board.lift(source.id);
      dragged = true;
      if (carried) carried.style.transform = placing(view.pointAt(move), 0, 1.2);
    };

    /** @param {PointerEvent} up */
    const release = (up) => {
      grip.abort();
      if (dragged) board.drop(source.id, up.type === "pointerup" ? anythingAt(up)?.id : undefined);
    };

    addEventListener("pointermove", carry, { signal: grip.signal });
    addEventListener("pointerup", release, { signal: grip.signal });
    addEventListener("pointercancel", release, { signal: grip.signal });
  });
}

/**
 * @param {Spot[]} spots
 * @param {Point} point
 * @param {number} slack
 */
function nearest(spots, { x, y }, slack) {
  /** @param {Spot} spot */
  const distance = (spot) => Math.hypot(spot.x - x, spot.y - y);
  /** @param {Spot} spot */
  const within = (spot) =>
    Math.max(Math.abs(spot.x - x) / spot.width, Math.abs(spot.y - y) / spot.height) <= 0.5 + slack;
  return spots.filter(within).sort((a, b) => distance(a) - distance(b))[0];
}
