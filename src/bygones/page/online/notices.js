/** Whatever holds the game up or needs an answer. A phone has room for one such notice. */

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { notesOn } from "../keyring.js";
import { go } from "../router.js";
import { listing } from "../words.js";
import { isAway, reclaim, seatDialog } from "./seats.js";

/** @import {State} from "../protocol.js" */
/** @import {Online} from "./online.js" */

/**
 * Its buttons may outlive the state that they were made for, so they read the newest.
 * @param {Online} online
 */
export function mostUrgent(online) {
  const { state, offline, delay } = online.session;
  if (offline) return disconnection(online);
  if (!state) return null;
  const mustAnswer = state.you.can.includes("answer");
  return (
    (mustAnswer && offer(online, state)) ||
    lostSeat(online, state) ||
    offer(online, state) ||
    rematch(online, state) ||
    openSeat(online, state) ||
    absence(online, state) ||
    (delay && notice(delay))
  );
}

/** @param {Online} online */
function disconnection({ offers }) {
  if (offers.resigning === undefined) return notice("The connection is lost. Trying again…");
  const cancel = !offers.sent && action("Cancel", () => offers.setResigning(undefined));
  return notice("The connection is lost. You resign when it is back.", cancel);
}

/**
 * @param {Online} online
 * @param {State} state
 */
function offer({ offers }, { table, you }) {
  if (!table.proposal) return null;
  const { text, waiting } = table.proposal;
  const refuse = () => offers.answer(false);
  if (you.can.includes("answer")) {
    const agree = action("Agree", () => offers.answer(true));
    return notice(text, agree, action("Decline", refuse));
  }
  const others = listing(waiting.map((seat) => table.seats[seat].label));
  const withdraw = you.can.includes("withdraw") && action("Withdraw", refuse);
  return notice(`${text} Waiting for ${others}.`, withdraw);
}

/**
 * @param {Online} online
 * @param {State} state
 */
function lostSeat({ session }, { you }) {
  const takeBack = action("Take it back", () => reclaim(session));
  return you.reclaim.length > 0 && notice(you.notice ?? "A bot is minding your seat.", takeBack);
}

/**
 * @param {Online} online
 * @param {State} state
 */
function rematch({ session }, { table }) {
  const next = action("Go to it", () => go(`#/table/${session.table.rematch}`));
  return table.rematch && notice("There is a rematch.", next);
}

/**
 * @param {Online} online
 * @param {State} state
 */
function openSeat({ room }, { table, you }) {
  if (table.result || !table.seats.some(({ open }) => open)) return null;
  if (!you.seats.length && !you.host) {
    const sit = action("Take a seat", () => sitDown(table.id));
    return notice("A seat is open.", sit);
  }
  const empty = table.seats.filter(({ kind }) => kind === "open").map(({ title }) => title);
  const invite = action("Invite", () => room.open());
  return empty.length > 0 && notice(`Waiting for someone to play ${listing(empty)}.`, invite);
}

/**
 * @param {Online} online
 * @param {State} state
 */
function absence({ session }, { table, you, frame }) {
  const { turn } = frame.view;
  if (table.result || !you.hand_over.includes(turn) || !isAway(session, turn)) return null;
  const options = () => seatDialog(session, session.state?.frame.view.turn ?? turn);
  return notice(`${table.seats[turn].label} is away.`, action("Options", options));
}

/** @param {string} id */
function sitDown(id) {
  const { invitation } = notesOn(id);
  if (invitation) return go(`#/join/${id}/${invitation}`);
  const why = "This link is for watching. To play, ask a player for the invitation: ";
  openDialog("Take a seat", h("p", {}, why, "they will find it under More, then Invite."));
}

/**
 * @param {string} text
 * @param {import("../dom.js").Leaf[]} buttons
 */
function notice(text, ...buttons) {
  return h("div", { class: "notice" }, h("span", {}, text), buttons);
}

/**
 * @param {string} label
 * @param {() => unknown} act
 */
function action(label, act) {
  return button(label, act, { class: "small" });
}
