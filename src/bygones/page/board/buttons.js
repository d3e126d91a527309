/** The buttons for gestures that need no further pick on the board. */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";

/** @import {Picking} from "./picking.js" */
/** @import {Gesture} from "../protocol.js" */

/**
 * @typedef {object} Hands
 * @property {(gesture: Gesture) => unknown} play
 * @property {(gesture: Gesture) => unknown} choose Make its picks, and wait to be confirmed.
 * @property {() => unknown} cancel
 */

const MOST_LARGE = 2;

/**
 * @param {Picking} picking
 * @param {Hands} hands
 */
export function buttonsFor({ whole, begun, gestures }, { play, choose, cancel }) {
  const look = { class: whole.length > MOST_LARGE ? "outcome" : "primary" };
  /** @param {Gesture} gesture */
  const offer = (gesture) => {
    const { confirm, label, score } = gesture;
    if (!confirm) return button(label, () => play(gesture), look);
    const words = score == null ? t("Confirm") : t("Score {points}", { points: score });
    const about = { ...look, "aria-label": `${words}: ${confirm}` };
    return button([icon("tick"), words], () => play(gesture), about);
  };
  const byToken = new Map(gestures.map((gesture) => [gesture.token, gesture]));
  const scored = [...byToken.values()].filter(({ score }) => score != null);
  return [
    whole.map(offer),
    begun && button(icon("close"), cancel, { class: "cancel", "aria-label": t("Cancel") }),
    !begun && scored.length > 1 && button([icon("list"), t("Rows")], () => list(scored, choose)),
  ];
}

/**
 * @param {Gesture[]} gestures
 * @param {(gesture: Gesture) => unknown} choose
 */
function list(gestures, choose) {
  const rows = [...gestures].sort((a, b) => Number(b.score) - Number(a.score));
  const entries = rows.map((row) =>
    button(row.label, () => {
      dialog.close();
      choose(row);
    }),
  );
  const dialog = openDialog(
    t("Rows by score"),
    h("p", { class: "faint" }, t("Choose one to see it on the board before you lay it.")),
    h("div", { class: "moves ranked" }, entries),
  );
}
