/** Moving without the board: every legal move in words, and a box for a typed one. */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { field } from "../inputs.js";

/** @param {import("./showing.js").Showing} showing */
export function typeMove(showing) {
  const gestures = showing.state?.turn?.gestures ?? [];
  const moves = [...new Map(gestures.map((gesture) => [gesture.token, gesture.label]))];
  const input = h("input", { required: true, autocapitalize: "off", spellcheck: "false" });

  /** @param {string} token */
  function play(token) {
    dialog.close();
    showing.board.focus();
    showing.play(token);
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
      { class: "inline", onsubmit },
      field("Type a move as a record has it", input),
      h("button", { class: "primary" }, "Play"),
    ),
  );
}
