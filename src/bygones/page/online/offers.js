/** Take backs, draws, resignations and rematches: asking first, and seeing them through. */

import { ask, messageOf } from "../dialog.js";
import { fill, h } from "../dom.js";
import { select } from "../inputs.js";
import { note, notesOn } from "../keyring.js";
import { isOffline } from "../table/session.js";

/** @import {Session} from "../table/session.js" */

export class Offers {
  /** @type {number | undefined} The seat whose resignation has yet to reach the server. */
  resigning;
  /** Whether it is on its way, and so cannot be called off. */
  sent = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.resigning = notesOn(session.table.id).resigning;
  }

  /** @param {"takeback" | "draw" | "rematch"} kind */
  async propose(kind) {
    if (kind === "draw") {
      const effect = h("p", {}, "The game ends with no winner, if the others agree.");
      this.#preview(effect, kind);
      if (!(await ask("Offer a draw?", effect, "Offer a draw"))) return;
    }
    await this.session.ask({ type: "propose", kind });
  }

  /** @param {boolean} accept */
  answer(accept) {
    const proposal = this.session.table.proposal?.number;
    if (proposal !== undefined) this.session.ask({ type: "answer", accept, proposal });
  }

  async resign() {
    if (!this.session.state) return;
    const { you, frame, table } = this.session.state;
    const playing = you.seats.filter((n) => table.seats[n].standing === "in");
    let seat = playing.includes(frame.view.turn) ? frame.view.turn : playing[0];
    const effect = h("p");
    const choose = (/** @type {string | number} */ chosen) => {
      seat = Number(chosen);
      fill(effect, `${playing.length > 1 ? `${table.seats[seat].label} gives` : "You give"} up.`);
      this.#preview(effect, "resign", seat);
    };
    choose(seat);
    /** @type {[number, string][]} */
    const names = playing.map((n) => [n, table.seats[n].label]);
    const who = playing.length > 1 && select(names, seat, choose, { "aria-label": "Who resigns" });
    if (await ask("Resign?", [who, effect], "Resign")) this.setResigning(seat);
  }

  /** @param {number | undefined} seat */
  setResigning(seat) {
    this.resigning = seat;
    note(this.session.table.id, { resigning: seat });
    this.session.watcher.changed();
  }

  /** A resignation is kept through a lost connection or a reload, until the server has it. */
  async sendResignation() {
    const { session, resigning: seat } = this;
    if (seat === undefined || this.sent || session.offline || !session.state) return;
    const { table, you } = session.state;
    const arrived = table.seats[seat].standing !== "in" || !you.can.includes("resign");
    this.sent = true;
    const failure = await (arrived
      ? null
      : session.link.ask({ type: "propose", kind: "resign", seat }).then(
          () => null,
          (error) => error,
        ));
    this.sent = false;
    if (isOffline(failure)) return session.signal.aborted || session.watcher.changed();
    if (failure) session.watcher.tell({ refusal: true, text: messageOf(failure) });
    this.setResigning(undefined);
  }

  /**
   * The dialog opens at once, and the server's exact words follow if it can be reached.
   * @param {HTMLElement} effect
   * @param {string} kind
   * @param {number} [seat]
   */
  async #preview(effect, kind, seat) {
    const reply = await this.session.ask({ type: "preview", kind, seat });
    if (reply) fill(effect, reply.text);
  }
}
