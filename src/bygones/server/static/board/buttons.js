/** The buttons for gestures that need no further pick on the board. */

import { button } from "../dom.js";
import { icon } from "../icons.js";

/** @import {Picking} from "./picking.js" */
/** @import {Gesture} from "./types.js" */

const MOST_LARGE = 2;
const MOST_AT_ONCE = 12;

/**
 * @param {Picking} picking
 * @param {(gesture: Gesture) => unknown} play
 * @param {() => unknown} redraw
 */
export function buttonsFor(picking, play, redraw) {
  const whole = [...new Map(picking.whole.map((gesture) => [gesture.token, gesture])).values()];
  const look = { class: whole.length > MOST_LARGE ? "outcome" : "primary" };
  const initials = [...new Set(whole.map(({ label }) => label[0]))];

  /** @param {string} initial */
  const narrow = (initial) => {
    picking.initial = initial;
    redraw();
  };
  const cancel = () => {
    picking.restart();
    redraw();
  };
  /** @param {Gesture} gesture */
  const words = ({ confirm, label }) => (confirm ? [icon("tick"), confirm] : label);

  /**
   * The second half of a double click would land on the next move's button.
   * @param {Gesture} gesture
   */
  const once = (gesture) => (/** @type {MouseEvent} */ click) =>
    (click.detail < 2 || picking.begun) && play(gesture);

  // The 36 spins of a wheel are entered in two presses, like two dice.
  const many = whole.length > MOST_AT_ONCE && initials.length > 1;
  return [
    many
      ? initials.map((initial) => button(`${initial}…`, () => narrow(initial), look))
      : whole.map((gesture) => button(words(gesture), once(gesture), look)),
    picking.begun && button(icon("close"), cancel, { class: "cancel", "aria-label": "Cancel" }),
  ];
}
