/** A plaque for each seat: who has it, whether it is their turn, and how they stand. */

import { badge } from "../badge.js";
import { h } from "../dom.js";
import { figure, t } from "../words.js";
import { seatClock } from "./clocks.js";
import { isAway, isYou, nameOf, positionOf, resultOf, seatOnTurn } from "./model.js";

/** @import {Leaf} from "../dom.js" */
/** @import {Model} from "./model.js" */

const STANDINGS = { out: t("is out"), resigned: t("resigned") };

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
      name: seat.kind === "open" ? t("Empty seat") : nameOf(model.state, n),
      you: isYou(model.state, n) && Boolean(seat.name),
      note: standing[n] === "in" ? frame.scene?.notes[n] : "",
      score: scores.some(Boolean) ? scores[n] : null,
      tag: won
        ? tag(t("Winner"), "due")
        : standing[n] === "in"
          ? seatTag(model, n)
          : tag(seat.timed_out ? t("out of time") : STANDINGS[standing[n]]),
    });
    const about = { type: "button", "data-key": seat.title, onclick: () => choose(n) };
    const parts = [h("button", about, face), seatClock(model.state.table, n)];
    return plaque(seat.colour, result ? won : n === seatOnTurn(model), parts);
  });
}

/**
 * For a lesson or a puzzle, where seats have no people.
 * @param {import("../protocol.js").Place[]} seats
 * @param {{scene: {notes: string[]} | null, view: {scores: number[], turn: number}}} frame
 * @param {number} own
 */
export function plainPlaques(seats, { scene, view }, own) {
  return seats.map(({ name, colour }, n) => {
    const score = view.scores.some(Boolean) ? view.scores[n] : null;
    const about = { colour, title: name, name, you: n === own, note: scene?.notes[n], score };
    return plaque(colour, n === view.turn, h("div", {}, plaqueFace(about)));
  });
}

/**
 * A word on who plays a seat just now, for beside its name.
 * @param {Model} model
 * @param {number} n
 */
export function seatTag(model, n) {
  const { table, you } = model.state;
  if (table.seats[n].minded) return tag(t("bot plays"));
  if (table.seats[n].kind !== "person" || you.seats.includes(n) || model.offline) return null;
  return isAway(model, n) ? tag(t("away"), "away") : tag(t("online"), "here");
}

/** @type {(text: string, kind?: string) => HTMLElement} */
const tag = (text, kind = "") => h("span", { class: `tag ${kind}`.trim() }, text);

/**
 * @param {string} colour
 * @param {boolean} current
 * @param {import("../dom.js").Child} face
 */
function plaque(colour, current, face) {
  return h("li", { class: `plaque ${colour}`, "aria-current": current && "true" }, face);
}

/** @param {{colour: string, title: string, name: string, you: boolean, note?: string, score: number | null, tag?: Leaf}} seat */
function plaqueFace({ colour, title, name, you, note, score, tag }) {
  const unseen = (/** @type {string} */ text) => h("span", { class: "unseen" }, text);
  const marks = [!name.includes(title) && unseen(` (${title})`), you && h("i", {}, " ", t("you"))];
  return [
    badge(colour),
    h("strong", {}, h("bdi", {}, name), marks),
    h("small", {}, tag, note && h("span", { class: "note" }, note)),
    score !== null &&
      h(
        "b",
        { class: "score" },
        unseen(`${t("Points")} `),
        h("bdi", { dir: "ltr" }, figure(score)),
      ),
  ];
}
