/** All that the table needs for playing with friends. The table mounts its parts and calls it. */

import { gameNamed } from "../catalogue.js";
import { openDialog, toast } from "../dialog.js";
import { h, patch } from "../dom.js";
import { adopt, keep } from "../keyring.js";
import { deadEnd, go } from "../router.js";
import { alertSettings, alertUser, markTab } from "./alerts.js";
import { Chat } from "./chat.js";
import { showFairness } from "./fairness.js";
import { mostUrgent } from "./notices.js";
import { Offers } from "./offers.js";
import { playOn } from "./playing_on.js";
import { Room } from "./room.js";
import { hasCompany, nudge, seatDialog, seatTag } from "./seats.js";
import { personalLink } from "./sharing.js";

/** @import {IconName} from "../icons.js" */
/** @import {Activity, ServerMessage, State} from "../protocol.js" */
/** @import {Session} from "../table/session.js" */

/** @typedef {{icon: IconName, label: string, act: () => unknown}} MenuItem */

/** @type {Activity["kind"][]} These have a notice or a change of screen to show for them. */
const SHOWN_OTHERWISE = ["proposed", "nudged", "renamed", "rematch", "drawn", "notice"];

export class Online {
  /** The one thing that most needs saying, with its buttons; empty if there is none. */
  notices = h("div", { class: "notices", role: "status" });
  /** Called when the chat's unread count changes. */
  onchat = () => {};
  /** @type {string | undefined} What the newest state wants of the user; "" for nothing. */
  #due;
  /** @type {State | null} The state on show. */
  #shown = null;
  /** An alert that waits for the board to catch up. */
  #alert = "";
  #hasChance = false;

  /**
   * @param {Session} session
   * @param {AbortSignal} signal
   */
  constructor(session, signal) {
    this.session = session;
    this.signal = signal;
    this.chat = new Chat(session, () => this.onchat());
    this.offers = new Offers(session);
    this.room = new Room(session);
    session.listeners.push((message) => this.#hear(message));
    gameNamed(session.table.game).then(({ chance }) => {
      this.#hasChance = chance;
    });
    signal.addEventListener("abort", () => markTab(""));
  }

  changed() {
    if (this.signal.aborted) return;
    patch(this.notices, mostUrgent(this));
    this.room.show();
    this.chat.show();
    this.offers.sendResignation();
  }

  /**
   * A state is on show.
   * @param {State} state
   * @param {State | null} before
   */
  arrived(state, before) {
    const { table, you } = state;
    const { secret } = this.session;
    this.#shown = state;
    if (!before && secret) keep({ id: table.id, secret });
    if (!before && table.waiting && you.invitation) this.room.openIfWaiting();
    if (state === this.session.state) this.#sound();
    if (!table.rematch || !secret) return;
    adopt({ id: table.rematch, secret });
    if (before && !before.table.rematch) go(`#/table/${table.rematch}`);
  }

  /**
   * What to show in place of a table that the server no longer has.
   * @param {number} [_code]
   */
  refused(_code) {
    return deadEnd("That table is gone.");
  }

  /** The running score of a series of rematches, or "". */
  series() {
    return this.session.table.score?.text ?? "";
  }

  /** @param {number} seat */
  seatDialog(seat) {
    return seatDialog(this.session, seat);
  }

  /** @param {number} seat */
  seatTag(seat) {
    return seatTag(this.session, seat);
  }

  /** @param {"takeback" | "rematch"} kind */
  propose(kind) {
    return this.offers.propose(kind);
  }

  /** @param {number} length How many tokens to keep. */
  playOn(length) {
    return playOn(this.session, length);
  }

  /** @returns {MenuItem[]} */
  menuItems() {
    const { session, offers, room } = this;
    const { state, table, secret } = session;
    const can = state?.you.can ?? [];
    const alerts = () => openDialog("Alerts", alertSettings());
    const spun = this.#hasChance && !table.own_dice;
    /** @type {[unknown, IconName, string, () => unknown][]} */
    const items = [
      [true, "people", state?.you.invitation ? "Invite" : "Share", () => room.open()],
      [secret, "phone", "Continue on another device", () => personalLink(session)],
      [can.includes("nudge"), "bell", "Nudge", () => nudge(session)],
      [secret, "bell", "Alerts", alerts],
      [spun, "eye", "Are the spins fair?", () => showFairness(table)],
      [can.includes("draw"), "draw", "Offer a draw", () => offers.propose("draw")],
      [can.includes("resign"), "flag", "Resign", () => offers.resign()],
    ];
    return items.flatMap(([offered, icon, label, act]) => (offered ? [{ icon, label, act }] : []));
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    const { state } = this.session;
    if (!state) return;
    if (message.type === "state" || message.type === "patch") this.#heed(state);
    if (message.type === "activity") this.#announce(state, message.lines, message.fresh);
  }

  /**
   * Alerts follow the newest state, since a hidden tab may never play the steps out.
   * @param {State} state
   */
  #heed(state) {
    const [before, due] = [this.#due, dueIn(state)];
    this.#due = due;
    markTab(due, state.table.title);
    if (due === before) return;
    const worthIt = before !== undefined && (document.hidden || hasCompany(state));
    this.#alert = worthIt ? due : "";
    if (document.hidden || this.#shown === state) this.#sound();
  }

  #sound() {
    if (this.#alert) alertUser("turn", this.#alert, this.session.table);
    this.#alert = "";
  }

  /**
   * @param {State} state
   * @param {Activity[]} lines
   * @param {boolean} fresh
   */
  #announce({ table, you, length }, lines, fresh) {
    const news = lines.filter((line) =>
      // What the reader of a record had to say is told until the game goes on.
      fresh
        ? !SHOWN_OTHERWISE.includes(line.kind)
        : line.kind === "notice" && line.length >= length,
    );
    const nudged = lines.find(
      ({ kind, seats }) => fresh && kind === "nudged" && seats.some((n) => you.seats.includes(n)),
    );
    if (nudged) {
      news.push(nudged);
      alertUser("nudge", nudged.text, table);
    }
    if (news.length) toast(news.map(({ text }) => text).join(" "));
  }
}

/** @param {State} state */
function dueIn({ table, you, turn }) {
  if (you.can.includes("answer")) return "Your answer is needed";
  return !table.result && !table.waiting && (turn || you.handover !== null) ? "Your turn" : "";
}
