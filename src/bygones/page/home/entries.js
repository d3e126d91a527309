/** One table in "Your games". */

import { badge } from "../badge.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { face } from "../table/clocks.js";
import { ago, playersOf, seatName, t } from "../words.js";

/** @import {Summary} from "../protocol.js" */

const OFFERS = {
  takeback: t("Take back?"),
  draw: t("Draw?"),
  resign: t("Resign?"),
  rematch: t("Rematch?"),
  continue: t("New table?"),
};

/**
 * What waits for the user at a table, in a word or two; "" if nothing does.
 * @param {Summary} summary
 */
export function dueIn({ table, needs, nudged }) {
  if (needs === "answer" && table.proposal) return OFFERS[table.proposal.kind];
  if (needs === "reclaim") return t("Take your seat back");
  if (needs !== "move" || table.waiting) return "";
  return nudged ? t("Nudged: your turn") : t("Your turn");
}

/**
 * @param {Summary} summary
 * @param {() => unknown} remove
 */
export function entry(summary, remove) {
  const { id, title, seats, board_name, score, updated, clock } = summary.table;
  const due = dueIn(summary);
  const company = seats.map(({ colour, kind }, n) =>
    h(
      "span",
      {},
      badge(colour),
      h("bdi", {}, kind === "open" ? t("Empty seat") : seatName(summary.table, summary.seats, n)),
    ),
  );
  const ticking = clock?.days && clock.running !== null && face(clock.left[clock.running], clock);
  const when = ticking ? t("{time} left", { time: ticking }) : ago(updated);
  const facts = [when, score?.text, board_name].filter(Boolean).join(" · ");
  return h(
    "li",
    { class: due && "due" },
    h(
      "a",
      { href: `#/table/${id}`, "data-key": `open ${id}` },
      h(
        "strong",
        {},
        h("span", {}, title),
        " ",
        h("span", { class: due ? "tag due" : "tag" }, due || standingOf(summary)),
      ),
      h("span", { class: "company" }, company),
      h("span", { class: "faint" }, facts),
    ),
    button(icon("close"), remove, {
      class: "quiet",
      "aria-label": t("Remove {title}", { title }),
      "data-key": id,
    }),
  );
}

/**
 * @param {Summary} summary
 * @param {() => unknown} undo
 */
export function removedEntry({ table }, undo) {
  return h(
    "li",
    { class: "removed" },
    h("span", {}, t("{title} was removed.", { title: table.title })),
    button(t("Put it back"), undo, { "data-key": table.id }),
  );
}

/** @param {Summary} summary */
function standingOf({ table, seats, turn }) {
  /** @param {number[]} some */
  const who = (some) => playersOf(table, seats, some);
  if (table.proposal) return t("Waiting for {players}", { players: who(table.proposal.waiting) });
  if (table.result) {
    const { winners } = table.result;
    if (!winners.length) return t("Drawn");
    return t("{Winners} won", { winners: who(winners) });
  }
  if (turn === null || table.waiting || table.seats[turn].kind === "open")
    return t("Waiting for friends");
  return t("{name} to play", { name: table.seats[turn].label });
}
