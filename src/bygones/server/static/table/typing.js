/** Moving without the board: every legal move in words, and a box for a typed one. */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { field } from "../inputs.js";

/** @param {import("./showing.js").Showing} session */
export function typeMove(session) {
  const gestures = session.state?.turn?.gestures ?? [];
  const moves = [...new Map(gestures.map((gesture) => [gesture.token, gesture.label]))];
  const example = moves.length ? `, such as ${moves[0][0]}` : "";
  const input = h("input", { required: true, autocapitalize: "off", spellcheck: "false" });

  /** @param {string} token */
  function play(token) {
    dialog.close();
    session.board.focus();
    session.play(token);
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    play(input.value);
  }

  const entries = moves.map(([token, label]) =>
    button([h("span", {}, label), " ", h("code", {}, token)], () => play(token)),
  );
  const dialog = openDialog(
    "List or type moves",
    h(
      "form",
      { class: "inline", onsubmit },
      field(`Type a move${example}`, input),
      h("button", { class: "primary" }, "Play"),
    ),
    h("div", { class: "moves" }, entries),
  );
}
