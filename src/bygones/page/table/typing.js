/** Moving without the board: every legal move in words, and a box for a typed one. */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { field } from "../inputs.js";
import { t } from "../words.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("../board/board.js").Board} board
 */
export function typeMove(store, board) {
  const gestures = store.model.state.turn?.gestures ?? [];
  const moves = [...new Map(gestures.map((gesture) => [gesture.token, gesture.label]))];
  const input = h("input", {
    required: true,
    autocapitalize: "off",
    spellcheck: "false",
    dir: "ltr",
  });

  /** @param {string} token */
  function play(token) {
    dialog.close();
    board.focus();
    store.play(token);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    play(input.value);
  }

  const entries = moves.map(([token, label]) => button(label, () => play(token)));
  const dialog = openDialog(
    t("List or type moves"),
    h("div", { class: "moves" }, entries),
    h(
      "form",
      { class: "beside", onsubmit },
      field(t("Or type a move"), input),
      h("button", { class: "primary" }, t("Make the move")),
    ),
  );
}
