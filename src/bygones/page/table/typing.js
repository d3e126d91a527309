/** Moving without the board: every legal move in words, and a box for a typed one. */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { field } from "../inputs.js";

/**
 * @param {import("./store.js").Store} store
 * @param {import("../board/board.js").Board} board
 */
export function typeMove(store, board) {
  const gestures = store.model.state.turn?.gestures ?? [];
  const moves = [...new Map(gestures.map((gesture) => [gesture.token, gesture.label]))];
  const input = h("input", { required: true, autocapitalize: "off", spellcheck: "false" });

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
    "List or type moves",
    h("div", { class: "moves" }, entries),
    h(
      "form",
      { class: "beside", onsubmit },
      field("Type a move as a record has it", input),
      h("button", { class: "primary" }, "Play"),
    ),
  );
}
