/** Whatever holds the game up or needs an answer. A phone has room for one such notice. */

import { button, h } from "../dom.js";
import { t } from "../words.js";
import { goOn } from "./events.js";
import { isAway, nextTable, who } from "./model.js";
import { seatDialog } from "./seats.js";
import { tipNotice } from "./tips.js";

/** @import {TableView} from "./table.js" */
/** @typedef {[label: string, act: () => unknown] | false | undefined} Action */

/** @param {TableView} view */
export function mostUrgent(view) {
  const { store } = view;
  const { state, offline, delay, resigning } = store.model;
  if (offline && resigning === undefined) return notice(t("The connection is lost. Trying again…"));
  if (offline) {
    const cancel = () => store.update({ resigning: undefined });
    return notice(t("The connection is lost. You resign when it is back."), [t("Cancel"), cancel]);
  }
  return (
    (state.you.can.includes("answer") && offer(view)) ||
    ownSeat(view) ||
    offer(view) ||
    wayOn(view) ||
    view.online?.openSeat(notice) ||
    absence(view) ||
    (delay && notice(delay)) ||
    tipNotice(store)
  );
}

/** @param {TableView} view */
function offer(view) {
  const { store } = view;
  const { table, you } = store.model.state;
  if (!table.proposal) return null;
  const { number: proposal, text, waiting, by } = table.proposal;
  const answer = (/** @type {boolean} */ accept) => () =>
    store.ask({ type: "answer", accept, proposal });
  /** @type {(words: string, ...actions: Action[]) => HTMLElement} */
  const about = (words, ...actions) => notice({ text: words, about: proposal }, ...actions);
  if (you.can.includes("answer")) {
    // Whoever asked may be holding this device, so the question names who must answer.
    const asked = waiting.filter((n) => you.seats.includes(n));
    const question = t("{players}, do you agree?", { players: who(store.model.state, asked) });
    const words = you.seats.includes(by) ? `${text} ${question}` : text;
    return about(words, [t("Agree"), answer(true)], [t("Decline"), answer(false)]);
  }
  const names = waiting.map((n) => {
    const name = table.seats[n].label;
    return isAway(store.model, n) ? t("{name} (away)", { name }) : name;
  });
  const withdraw = you.can.includes("withdraw");
  return about(
    `${text} ${t("Waiting for {names}.", { names })}`,
    withdraw && [t("Withdraw"), answer(false)],
  );
}

/** @param {TableView} view */
function ownSeat({ store }) {
  const { reclaim, notice: text } = store.model.state.you;
  const takeBack = () => {
    for (const seat of store.model.state.you.reclaim) store.ask({ type: "reclaim", seat });
  };
  return (
    reclaim.length > 0 &&
    notice(text ?? t("A bot is minding your seat."), [t("Take my seat back"), takeBack])
  );
}

/** @param {TableView} view */
function wayOn({ store }) {
  const { state } = store.model;
  const next = nextTable(state);
  if (!next) return null;
  const text =
    next === state.table.rematch ? t("There is a rematch.") : t("You went on at a new table.");
  return notice(text, [t("Go to it"), () => goOn(store)]);
}

/**
 * The table waits for someone who is not connected.
 * @param {TableView} view
 */
function absence(view) {
  const { model } = view.store;
  const { table, you, frame } = model.state;
  const seat = frame.view.turn;
  const ways = [...you.hand_over, ...you.continue_without];
  if (table.result || !ways.includes(seat) || !isAway(model, seat)) return null;
  const text = t("{name} is away.", { name: table.seats[seat].label });
  return notice({ text, about: seat }, [t("Ways to go on"), () => seatDialog(view, seat)]);
}

/**
 * @param {string | {text: string, about: string | number}} words `about` is what the buttons act on.
 * @param {Action[]} actions
 */
export function notice(words, ...actions) {
  const { text, about = "" } = typeof words === "string" ? { text: words } : words;
  const buttons = actions.map(
    (action) =>
      action && button(action[0], action[1], { class: "small", "data-key": action[0] + about }),
  );
  return h("div", { class: "notice" }, h("span", {}, text), buttons);
}
