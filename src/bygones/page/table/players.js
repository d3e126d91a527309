/** A plaque for each seat: who has it, whether it is their turn, and how they stand. */

import { badge } from "../badge.js";
import { h } from "../dom.js";
import { figure } from "../words.js";
import { isAway, isYou, positionOf, resultOf, seatOnTurn } from "./model.js";

/** @import {Leaf} from "../dom.js" */
/** @import {Model} from "./model.js" */

/**
 * @param {Model} model
 * @param {(seat: number) => unknown} choose
 */
export function plaques(model, choose) {
  const [{ frame, standing }, result] = [positionOf(model), resultOf(model)];
  const { scores } = frame.view;
  return model.state.table.seats.map((seat, n) => {
    const won = Boolean(result?.winners.includes(n));
    const face = plaqueFace({
      ...seat,
      name: seat.kind === "open" ? "Open seat" : seat.label,
      you: isYou(model.state, n),
      note: standing[n] === "in" ? frame.scene?.notes[n] : "",
      score: scores.some(Boolean) ? scores[n] : null,
      tag: won ? tag("Winner", "due") : standing[n] === "in" ? seatTag(model, n) : tag(standing[n]),
    });
    const about = { type: "button", "data-key": seat.title, onclick: () => choose(n) };
    return plaque(seat.colour, result ? won : n === seatOnTurn(model), h("button", about, face));
  });
}

/**
 * A word on who plays a seat just now, for beside its name.
 * @param {Model} model
 * @param {number} n
 */
export function seatTag(model, n) {
  const { table, you } = model.state;
  if (table.seats[n].minded) return tag("bot minding");
  if (table.seats[n].kind !== "person" || you.seats.includes(n) || model.offline) return null;
  return isAway(model, n) ? tag("away", "away") : tag("online", "here");
}

/** @type {(text: string, kind?: string) => HTMLElement} */
const tag = (text, kind = "") => h("span", { class: `tag ${kind}`.trim() }, text);

/**
 * @param {string} colour
 * @param {boolean} current
 * @param {HTMLElement} face
 */
export function plaque(colour, current, face) {
  return h("li", { class: `plaque ${colour}`, "aria-current": current && "true" }, face);
}

/** @param {{colour: string, title: string, name: string, you: boolean, note?: string, score: number | null, tag?: Leaf}} seat */
export function plaqueFace({ colour, title, name, you, note, score, tag }) {
  const unseen = (/** @type {string} */ text) => h("span", { class: "unseen" }, text);
  const marks = [!name.includes(title) && unseen(` (${title})`), you && h("i", {}, " you")];
  return [
    badge(colour),
    h("strong", {}, h("bdi", {}, name), marks),
    h("small", {}, tag, note && h("span", { class: "note" }, note)),
    score !== null && h("b", { class: "score" }, unseen("Score "), figure(score)),
  ];
}
