/** What a guest should know before sitting down. */

import { h } from "../dom.js";
import { t } from "../words.js";
import { clockTerms } from "./clocks.js";

/** @import {Table} from "../protocol.js" */

/** @param {Table} table */
export function rulesOf({ board_name, house_rules, clock }) {
  return [
    board_name && t("Board: {name}.", { name: board_name }),
    house_rules.length
      ? t("House rules: {rules}.", { rules: house_rules.join("; ") })
      : t("The usual rules."),
    clock && clockTerms(clock),
  ];
}

/** @param {Table} table */
export function terms(table) {
  const { warnings, hints, own_dice, position, score } = table;
  const lines = [
    ...rulesOf(table),
    ...warnings,
    position && t("The game starts from a set position."),
    own_dice && t("Players spin and draw at a real table, and enter what comes up."),
    hints && t("Hints are on: anyone may ask the computer for a move."),
    score && t("So far: {score}.", { score: score.text }),
  ];
  return h(
    "ul",
    { class: "terms", "aria-label": t("House rules") },
    lines.map((line) => line && h("li", {}, line)),
  );
}
