/** What a table gains where friends can come by link: invitations, chat, nudges and alerts. */

import { openDialog, toast } from "../dialog.js";
import { h } from "../dom.js";
import { notesOn } from "../keyring.js";
import { go } from "../router.js";
import { isCaughtUp, newLines } from "../table/model.js";
import { t } from "../words.js";
import { alertSettings, alertUser, markTab } from "./alerts.js";
import { Chat } from "./chat.js";
import { Room } from "./room.js";
import { personalLink } from "./sharing.js";

/** @import {State} from "../protocol.js" */
/** @import {Item} from "../dialog.js" */
/** @import {Store} from "../table/store.js" */

/**
 * @typedef {object} Online The parts that the table shows among its own.
 * @property {() => import("../table/drawer.js").Page | false} chatPage
 * @property {() => Item[]} menuItems
 * @property {(seat: number) => Item[]} seatItems
 * @property {(notice: typeof import("../table/notices.js").notice) => HTMLElement | false} openSeat
 */

/**
 * @param {Store} store
 * @param {(text: string) => void} say Words for a screen reader.
 * @returns {Online}
 */
export function playOnline(store, say) {
  const chat = new Chat(store, say);
  const room = new Room(store);
  const invite = () => room.open();
  const nudge = async () =>
    (await store.ask({ type: "nudge" })) && toast(t("Your nudge was sent."));
  alertWhenDue(store);

  /** @returns {Item} */
  function carrying() {
    const { table, you } = store.model.state;
    // On a second device, one of those who share this one could look at the others' hands unseen.
    const covered = table.secrets && you.seats.length > 1 && !table.result;
    if (!store.secret || covered) return false;
    return ["phone", t("Continue on another device"), () => personalLink(store)];
  }

  return {
    chatPage() {
      const { state, spectators, chat: lines } = store.model;
      const wanted = Boolean(lines?.length) || spectators > 0 || hasCompany(state);
      const { element, unread } = chat;
      return wanted && { name: "chat", label: t("Chat"), icon: "chat", element, unread };
    },

    menuItems() {
      const { you } = store.model.state;
      return [
        ["people", you.invitation ? t("Invite") : t("Share"), invite],
        carrying(),
        you.can.includes("nudge") && ["bell", t("Nudge"), nudge],
        Boolean(store.secret) && [
          "bell",
          t("Alerts"),
          () => openDialog(t("Alerts"), alertSettings()),
        ],
      ];
    },

    seatItems(seat) {
      const { table, you, frame } = store.model.state;
      const { label, open } = table.seats[seat];
      const mine = you.seats.includes(seat);
      const awaited = table.proposal?.waiting.includes(seat) || frame.view.turn === seat;
      const reopen = async () => (await store.ask({ type: "reopen", seat })) && invite();
      return [
        mine && carrying(),
        !mine &&
          awaited &&
          you.can.includes("nudge") && ["bell", t("Nudge {name}", { name: label }), nudge],
        you.reopen.includes(seat) && ["people", t("Open the seat to a friend"), reopen],
        open && Boolean(you.invitation) && ["people", t("Invite a friend"), invite],
      ];
    },

    openSeat(notice) {
      const { table, you } = store.model.state;
      if (table.result || !table.seats.some(({ open }) => open)) return false;
      if (!you.seats.length && !you.host)
        return notice(t("A seat is open."), [t("Take a seat"), () => sitDown(table.id)]);
      const empty = table.seats.filter(({ kind }) => kind === "open").map(({ title }) => title);
      const text = t("Waiting for someone to play {seats}.", { seats: empty });
      return empty.length > 0 && notice(text, [t("Invite"), invite]);
    },
  };
}

/** @param {Store} store */
function alertWhenDue(store) {
  /** An alert that waits for the board to catch up. */
  let alert = "";
  store.signal.addEventListener("abort", () => markTab(""));
  store.subscribe((model, before) => {
    const { state } = model;
    const due = dueIn(state);
    markTab(due, state.table.title);
    if (due !== dueIn(before.state)) alert = document.hidden || hasCompany(state) ? due : "";
    if (alert && isCaughtUp(model)) {
      alertUser("turn", alert, state.table);
      alert = "";
    }
    for (const { kind, seats, text } of newLines(model.activity, before.activity)) {
      if (kind !== "nudged" || !seats.some((n) => state.you.seats.includes(n))) continue;
      alertUser("nudge", text, state.table);
      toast(text);
    }
  });
}

/** @param {State} state */
function dueIn({ table, you, turn }) {
  if (you.can.includes("answer")) return t("Your answer is needed");
  return !table.result && !table.waiting && (turn || you.handover !== null) ? t("Your turn") : "";
}

/**
 * Whether people at other devices play here, or may yet.
 * @param {State} state
 */
function hasCompany({ table, you }) {
  return table.seats.some(
    (seat, n) => (seat.kind !== "bot" || seat.minded) && !you.seats.includes(n),
  );
}

/** @param {string} id */
function sitDown(id) {
  const { invitation } = notesOn(id);
  if (invitation) return go(`#/join/${id}/${invitation}`);
  const why = t(
    "This link is for watching. To play, ask a player for the invitation: they will find it under More, then Invite.",
  );
  openDialog(t("Take a seat"), h("p", {}, why));
}
