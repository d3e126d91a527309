/** "Your games": the tables at which this browser has a seat. */

import { request } from "../api.js";
import { badge } from "../badge.js";
import { ask } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { forget, keys } from "../keyring.js";
import { ago, nameOf } from "../words.js";

/** @typedef {{table: import("../table/types.js").Table, your_turn: boolean, prompt: string}} Summary */

const SHOWN_AT_FIRST = 3;
const ASKED_AT_ONCE = 50;

/** The section for the front page; null if there are no games. */
export async function yourGames() {
  const known = keys();
  const list = h("ul");
  const more = button("Show more", () => extend(ASKED_AT_ONCE), { class: "link" });
  /** @type {Summary[]} */
  const unshown = [];

  /** @param {number} count */
  async function extend(count) {
    while (!unshown.length && known.length) {
      const { tables } = await request("summaries", { tables: known.splice(0, ASKED_AT_ONCE) });
      unshown.push(...tables.sort(byUrgency));
    }
    list.append(...unshown.splice(0, count).map(entry));
    more.hidden = !unshown.length && !known.length;
  }

  await extend(SHOWN_AT_FIRST);
  if (!list.children.length) return null;
  const heading = h("h2", { class: "kicker ruled" }, "Your games");
  return h("section", { class: "yours", "aria-label": "Your games" }, heading, list, more);
}

/**
 * @param {Summary} a
 * @param {Summary} b
 */
function byUrgency(a, b) {
  /** @param {Summary} summary */
  const rank = ({ table, your_turn }) => (table.result ? 2 : your_turn ? 0 : 1);
  return rank(a) - rank(b) || b.table.updated - a.table.updated;
}

/** @param {Summary} summary */
function entry({ table, your_turn }) {
  const state = table.result ? "Finished" : your_turn ? "Your turn" : "In play";
  const item = h("li");

  async function remove() {
    const warning = "This device will lose its seat in that game, and cannot get it back.";
    if (!table.result && !(await ask("Remove from your games?", warning, "Remove"))) return;
    forget(table.id);
    item.remove();
  }

  return fill(
    item,
    h(
      "a",
      { href: `#/table/${table.id}` },
      h("strong", {}, table.title, " ", h("span", { class: your_turn ? "tag due" : "tag" }, state)),
      h(
        "span",
        { class: "company" },
        table.seats.map((seat) => h("span", {}, badge(seat.colour), h("bdi", {}, nameOf(seat)))),
      ),
      h("span", { class: "faint" }, ago(table.updated)),
    ),
    button(icon("close"), remove, { class: "quiet", "aria-label": `Remove ${table.title}` }),
  );
}
