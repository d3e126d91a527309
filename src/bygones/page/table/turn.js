/** The prompt bar: whose turn it is, what to do, and what has just happened. */

import { badge } from "../badge.js";
import { button, h } from "../dom.js";
import { listing } from "../words.js";
import { wantsEntry } from "./showing.js";
import { whyButton } from "./why.js";

/** @import {State} from "../protocol.js" */
/** @import {Showing} from "./showing.js" */

const CAPTION_LINES = 4;
const RIBBON_MILLISECONDS = 3200;

/**
 * @param {Showing} showing
 * @param {State} state
 */
export function promptLine(
  { moment, acting, table, result, board, session },
  { frame, you, turn },
) {
  if (result) {
    const badges = result.winners.map((n) => badge(table.seats[n].colour));
    // The button stands for the rule's number.
    return [
      badges,
      result.text.replace(/ \(rule \d+\)/, ""),
      " ",
      whyButton(session.choice, result.rule),
    ];
  }
  if (moment) {
    const due = turn && you.seats.length === 1 && h("span", { class: "tag due" }, "Your turn");
    return [h("span", { class: "tag" }, "Looking back"), " ", due];
  }
  const number = acting?.seat ?? frame.view.turn;
  const { colour, label, kind } = table.seats[number];
  const mine = you.seats.length === 1 && you.seats[0] === number;
  const name = h("bdi", {}, label);
  if (acting) return [badge(colour), mine ? "You are playing…" : [name, " is playing…"]];
  if (kind === "bot" && frame.view.to_move === number)
    return [badge(colour), name, " is thinking…"];
  return [badge(colour), board.prompt || frame.prompt];
}

/**
 * What has just happened, unless there is a hint, a refusal or a wait to tell of.
 * @param {Showing} showing
 */
export function captionLine({ remark, caption, session, result, board, state, moment }) {
  if (remark) {
    const look = { class: remark.refusal ? "remark refusal" : "remark" };
    return h("span", look, remark.text, " ", whyButton(session.choice, remark.rule));
  }
  if (session.sending) return h("span", { class: "told sending" }, "Sending…");
  const firstEntry = wantsEntry(state) && !moment && !state?.you.entries.length;
  const words = firstEntry ? "Enter what came up." : caption;
  return !result && !board.prompt && h("span", { class: "told" }, words);
}

/**
 * Give the caption as many whole lines as the prompt leaves it.
 * @param {HTMLElement} words Holds both.
 */
export function trimCaption(words) {
  for (let lines = CAPTION_LINES; lines >= 0; lines--) {
    words.style.setProperty("--lines", String(lines));
    words.classList.toggle("full", !lines);
    if (words.scrollHeight <= words.clientHeight + 1) return;
  }
}

/**
 * A ribbon that proclaims the result, and takes itself away.
 * @param {State} state
 */
export function ribbon({ table, you }) {
  const winners = table.result?.winners ?? [];
  const names = listing(winners.map((n) => table.seats[n].label));
  const yours = you.seats.length === 1 && winners.includes(you.seats[0]);
  const cheer = yours ? "You win!" : `${names} ${winners.length > 1 ? "win" : "wins"}!`;
  const element = h(
    "p",
    { class: "ribbon", "aria-hidden": "true" },
    h("span", {}, names ? cheer : "A draw"),
  );
  setTimeout(() => element.remove(), RIBBON_MILLISECONDS);
  return element;
}

/**
 * The screen that covers the board while one device goes from hand to hand.
 * @param {Showing} showing
 * @param {State} state
 */
export function curtain({ acting, moment, board, session }, { you, table }) {
  const number = you.handover;
  if (number === null || acting || moment) return null;
  const { colour, label } = table.seats[number];
  const look = () => {
    board.focus();
    session.ask({ type: "look", seat: number });
  };
  return h(
    "div",
    { class: "card stack centred" },
    h("p", { class: "kicker ruled" }, "No peeking"),
    h("h2", {}, "Pass the device to ", badge(colour), h("bdi", {}, label)),
    button(`I am ${label}: show my hand`, look, { class: "primary" }),
  );
}
