/** A plaque for each seat: who has it, whether it is their turn, and how they stand. */

import { badge } from "../badge.js";
import { h } from "../dom.js";
import { figure } from "../words.js";

/** @import {Leaf} from "../dom.js" */
/** @import {Online} from "../online/online.js" */
/** @import {State} from "../protocol.js" */
/** @import {Showing} from "./showing.js" */

/**
 * @param {Showing} showing
 * @param {State} state
 * @param {Online} online
 */
export function plaques({ moment, acting, scene, result }, { table, you, frame }, online) {
  const { view } = moment?.frame ?? frame;
  const turn = result ? null : (acting?.seat ?? view.turn);
  return table.seats.map((seat, n) => {
    const mine = you.seats.length === 1 && you.seats[0] === n;
    const name = seat.kind === "open" ? "Open seat" : mine && !seat.name ? "You" : seat.label;
    const won = Boolean(result?.winners.includes(n));
    const tag = won
      ? h("span", { class: "tag due" }, "Winner")
      : (!mine || seat.standing !== "in" || seat.minded) && online.seatTag(n);
    const score = view.scores.some(Boolean) ? view.scores[n] : null;
    const note = seat.standing === "in" ? scene.notes[n] : "";
    const about = { type: "button", "data-key": seat.title, onclick: () => online.seatDialog(n) };
    const face = h("button", about, plaqueFace({ ...seat, name, note, score, tag }));
    return plaque(seat.colour, n === turn || won, face);
  });
}

/**
 * @param {string} colour
 * @param {boolean} current
 * @param {HTMLElement} face
 */
export function plaque(colour, current, face) {
  return h("li", { class: `plaque ${colour}`, "aria-current": current && "true" }, face);
}

/** @param {{colour: string, title: string, name: string, note?: string, score: number | null, tag?: Leaf}} seat */
export function plaqueFace({ colour, title, name, note, score, tag }) {
  const unseen = (/** @type {string} */ text) => h("span", { class: "unseen" }, text);
  return [
    badge(colour),
    h("strong", {}, h("bdi", {}, name), !name.includes(title) && unseen(` (${title})`)),
    h("small", {}, tag, note && h("span", { class: "note" }, note)),
    score !== null && h("b", { class: "score" }, unseen("Score "), figure(score)),
  ];
}
