/** The line that says whose turn it is and what to do, and the notices that go with it. */

import { badge } from "../badge.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { go } from "../router.js";
import { listing, nameOf } from "../words.js";
import { invite } from "./inviting.js";
import { textOf } from "./moves.js";
import { whyButton } from "./why.js";

/** @import {Showing as Session} from "./showing.js" */
/** @import {State} from "./types.js" */

const RIBBON_MILLISECONDS = 3000;

/**
 * @param {Session} session
 * @param {State} state
 */
export function promptLine({ moment, acting, table, choice }, { frame, you, turn }) {
  if (!moment && !acting && table.result) {
    const { winners, text, rule } = table.result;
    return [winners.map((n) => badge(table.seats[n].colour)), text, " ", whyButton(choice, rule)];
  }
  if (moment) return [h("span", { class: "tag" }, "Looking back"), " ", moment.frame.prompt];
  const number = acting?.seat ?? frame.view.turn;
  const seat = table.seats[number];
  if (acting) return [badge(seat.colour), `${seat.title} is playing…`];
  if (seat.kind === "bot" && frame.view.to_move === number) {
    return [badge(seat.colour), `${seat.title} is thinking…`];
  }
  const byHand = turn && table.own_dice && frame.view.to_move !== number;
  const who = you.seats.length === 1 && you.seats[0] === number ? "Your turn" : seat.name;
  const tag = who && h("bdi", { class: you.seats.includes(number) ? "tag due" : "tag" }, who);
  return [tag, " ", badge(seat.colour), frame.prompt, byHand && " Enter what came up."];
}

/**
 * What has just happened, unless there is a hint or a refusal to show.
 * @param {Session} session
 */
export function captionLine({ remark, latest, choice }) {
  if (remark) {
    const why = whyButton(choice, remark.rule);
    return h(
      "span",
      { class: remark.refusal ? "remark refusal" : "remark" },
      remark.text,
      " ",
      why,
    );
  }
  return h("span", { class: "told" }, textOf(latest.filter(({ kind }) => kind !== "end")));
}

/**
 * Whatever holds the game up, or needs an answer.
 * @param {Session} session
 */
export function notices(session) {
  const { table, state, offline, delay } = session;
  if (offline) return notice("The connection is lost. Trying again; your game is safe.");
  const open = table.seats.filter(({ kind }) => kind === "open").map(({ title }) => title);
  const next = () => go(`#/table/${session.table.rematch}`);
  return [
    delay && notice(delay),
    state && proposal(session, state),
    table.rematch && notice("There is a rematch.", button("Go to it", next, { class: "small" })),
    open.length > 0 &&
      !table.result &&
      notice(
        `Waiting for someone to play ${listing(open)}.`,
        state?.you.invitation &&
          button([icon("link"), "Invite"], () => invite(session.session), { class: "small" }),
      ),
  ];
}

/**
 * @param {Session} session
 * @param {State} state
 */
function proposal(session, { table, you }) {
  if (!table.proposal) return null;
  /** @type {(label: string, accept: boolean) => HTMLElement} */
  const answer = (label, accept) =>
    button(label, () => session.ask({ type: "answer", accept }), { class: "small" });
  const { text, waiting } = table.proposal;
  if (you.can.includes("answer")) {
    return notice(text, answer("Agree", true), answer("Decline", false));
  }
  const others = listing(waiting.map((seat) => nameOf(table.seats[seat])));
  const withdraw = you.can.includes("withdraw") && answer("Withdraw", false);
  return notice(`${text} Waiting for ${others}.`, withdraw);
}

/**
 * @param {string} text
 * @param {import("../dom.js").Leaf[]} buttons
 */
function notice(text, ...buttons) {
  return h("div", { class: "notice row" }, h("span", {}, text), buttons);
}

/**
 * A ribbon that proclaims the result, and takes itself away.
 * @param {State} state
 */
export function ribbon({ table, you }) {
  const winners = table.result?.winners ?? [];
  const names = listing(winners.map((n) => nameOf(table.seats[n])));
  const yours = you.seats.length === 1 && winners.includes(you.seats[0]);
  const cheer = yours ? "You win!" : `${names} ${winners.length > 1 ? "win" : "wins"}!`;
  const element = h("p", { class: "ribbon", "aria-hidden": "true" }, names ? cheer : "A draw");
  setTimeout(() => element.remove(), RIBBON_MILLISECONDS);
  return element;
}

/**
 * The screen that covers the board while one device goes from hand to hand.
 * @param {Session} session
 * @param {State} state
 */
export function curtain(session, { you, table }) {
  const number = you.handover;
  if (number === null || session.acting || session.moment) return null;
  const seat = table.seats[number];
  const look = () => {
    session.board.focus();
    session.ask({ type: "look", seat: number });
  };
  return h(
    "div",
    { class: "card stack centred" },
    h("p", { class: "kicker ruled" }, "No peeking"),
    h("h2", {}, "Pass the device to ", badge(seat.colour), h("bdi", {}, nameOf(seat))),
    button(`I am ${nameOf(seat)}: show my hand`, look, { class: "primary" }),
  );
}
