/** What a guest should know before sitting down. */

import { h } from "../dom.js";

/** @import {Table} from "../protocol.js" */

/** @param {Table} table */
export function rulesOf({ board_name, house_rules }) {
  return [
    board_name && `Board: ${board_name}.`,
    house_rules.length ? `House rules: ${house_rules.join("; ")}.` : "The usual rules.",
  ];
}

/** @param {Table} table */
export function terms(table) {
  const { warnings, hints, own_dice, position, score } = table;
  const lines = [
    ...rulesOf(table),
    ...warnings,
    position && "The game starts from a set position.",
    own_dice && "Players spin and draw at a real table, and enter what comes up.",
    hints ? "Hints are on: anyone may ask the computer for a move." : "No hints.",
    score && `So far: ${score.text}.`,
  ];
  return h(
    "ul",
    { class: "terms", "aria-label": "House rules" },
    lines.map((line) => line && h("li", {}, line)),
  );
}
