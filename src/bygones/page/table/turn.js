/** The prompt bar: whose turn it is, what to do, and what has just happened. */

import { badge } from "../badge.js";
import { button, h } from "../dom.js";
import { t } from "../words.js";
import {
  captionOf,
  feedbackOf,
  isCaughtUp,
  resultOf,
  seatOnTurn,
  wantsEntry,
  who,
} from "./model.js";
import { whyButton } from "./why.js";

/** @import {Choice} from "../choice.js" */
/** @import {Model} from "./model.js" */

/** Lines of caption, and whether the prompt is in small type: the first that fits is used. */
const FITS = [
  [4, 0],
  [3, 0],
  [2, 0],
  [1, 0],
  [2, 1],
  [1, 1],
  [0, 1],
];
const RIBBON_MILLISECONDS = 3200;

/**
 * @param {Model} model
 * @param {string} midGesture What the board has to say while a move is half made.
 * @param {Choice} choice
 */
export function promptLine(model, midGesture, choice) {
  const { state, past } = model;
  const { table, frame, you, turn } = state;
  const result = resultOf(model);
  if (result) {
    const badges = result.winners.map((n) => badge(table.seats[n].colour));
    // The button stands for the rule's number.
    const text = result.text.replace(new RegExp(` \\([^()]* ${result.rule}\\)`), "");
    return [badges, text, " ", whyButton(choice, result.rule)];
  }
  if (past) {
    const due = turn && you.seats.length === 1 && h("span", { class: "tag due" }, t("Your turn"));
    return [h("span", { class: "tag" }, t("Looking back")), " ", due];
  }
  const seat = seatOnTurn(model);
  const { colour, label, kind } = table.seats[seat];
  const player = who(state, [seat]);
  if (!isCaughtUp(model))
    return [badge(colour), t("{Player} {player:is|are} playing…", { player })];
  if (kind === "bot" && frame.view.to_move === seat)
    return [badge(colour), t("{name} is thinking…", { name: label })];
  return [badge(colour), midGesture || frame.prompt];
}

/**
 * What has just happened, unless there is a hint, a refusal or a wait to tell of.
 * @param {Model} model
 * @param {string} midGesture
 * @param {Choice} choice
 */
export function captionLine(model, midGesture, choice) {
  const { state, past, sending } = model;
  const feedback = feedbackOf(model);
  if (feedback) {
    const look = { class: feedback.refusal ? "feedback refusal" : "feedback" };
    return h("span", look, feedback.text, " ", whyButton(choice, feedback.rule));
  }
  if (sending.length) return h("span", { class: "told sending" }, t("Sending…"));
  const firstEntry = wantsEntry(state) && !past && !state.you.entries.length;
  const words = firstEntry ? t("Enter what came up.") : captionOf(model);
  return !resultOf(model) && !midGesture && h("span", { class: "told" }, words);
}

/**
 * Give the caption as many whole lines as the prompt leaves it.
 * @param {HTMLElement} words Holds both.
 */
export function trimCaption(words) {
  for (const [lines, small] of FITS) {
    words.style.setProperty("--lines", String(lines));
    words.classList.toggle("full", Boolean(small));
    words.classList.toggle("uncaptioned", !lines);
    if (words.scrollHeight <= words.clientHeight + 1) return;
  }
}

/**
 * A ribbon that proclaims the result, and takes itself away.
 * @param {import("../protocol.js").State} state
 */
export function ribbon(state) {
  const winners = state.table.result?.winners ?? [];
  const cheer = t("{Winners} {winners:wins|win}!", { winners: who(state, winners) });
  const words = h("span", {}, winners.length ? cheer : t("A draw"));
  const element = h("p", { class: "ribbon", "aria-hidden": "true" }, words);
  setTimeout(() => element.remove(), RIBBON_MILLISECONDS);
  return element;
}

/**
 * The screen that covers the board while one device goes from hand to hand.
 * @param {import("./store.js").Store} store
 * @param {import("../board/board.js").Board} board
 */
export function curtain(store, board) {
  const { model } = store;
  const seat = model.state.you.handover;
  if (seat === null || !isCaughtUp(model) || model.past) return null;
  const { colour, label } = store.table.seats[seat];
  const name = h("span", {}, badge(colour), h("bdi", {}, label));
  const look = () => {
    board.focus();
    store.ask({ type: "look", seat });
  };
  return h(
    "div",
    { class: "card stack centred" },
    h("p", { class: "kicker ruled" }, t("No peeking")),
    h("h2", {}, t.nodes("Pass the device to {name}", { name })),
    button(t("I am {name}: show my hand", { name: label }), look, { class: "primary" }),
  );
}
