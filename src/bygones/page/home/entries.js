/** One table in "Your games". */

import { badge } from "../badge.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { ago, listing } from "../words.js";

/** @import {Summary} from "../protocol.js" */

const OFFERS = {
  takeback: "Take back?",
  draw: "Draw?",
  resign: "Resign?",
  rematch: "Rematch?",
  continue: "New table?",
};

/**
 * What waits for the user at a table, in a word or two; "" if nothing does.
 * @param {Summary} summary
 */
export function dueIn({ table, needs, nudged }) {
  if (needs === "answer" && table.proposal) return OFFERS[table.proposal.kind];
  if (needs === "reclaim") return "Take your seat back";
  if (needs !== "move" || table.waiting) return "";
  return nudged ? "Nudged: your turn" : "Your turn";
}

/**
 * @param {Summary} summary
 * @param {() => unknown} remove
 */
export function entry(summary, remove) {
  const { id, title, seats, board_name, score, updated } = summary.table;
  const due = dueIn(summary);
  const company = seats.map(({ colour, label, kind }) =>
    h("span", {}, badge(colour), h("bdi", {}, kind === "open" ? "Open seat" : label)),
  );
  const facts = [ago(updated), score?.text, board_name].filter(Boolean).join(" · ");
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
      "aria-label": `Remove ${title}`,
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
    h("span", {}, `${table.title} was removed.`),
    button("Undo", undo, { "data-key": table.id }),
  );
}

/** @param {Summary} summary */
function standingOf({ table, seats, turn }) {
  /** @param {number[]} some */
  const names = (some) => listing(some.map((n) => table.seats[n].label));
  if (table.proposal) return `Waiting for ${names(table.proposal.waiting)}`;
  if (table.result) {
    const { winners } = table.result;
    if (!winners.length) return "Drawn";
    return seats.length === 1 && winners.includes(seats[0]) ? "You won" : `${names(winners)} won`;
  }
  if (turn === null || table.waiting || table.seats[turn].kind === "open")
    return "Waiting for friends";
  return `${names([turn])} to play`;
}
