/** The waiting room: who has come, the invitation and the house rules. Later it shares the game. */

import { badge } from "../badge.js";
import { openDialog } from "../dialog.js";
import { button, h, patch } from "../dom.js";
import { icon } from "../icons.js";
import { go, rewriteAddress } from "../router.js";
import { seatDialog, seatTag } from "./seats.js";
import { linkBox, qrCode, reach } from "./sharing.js";
import { terms } from "./terms.js";

/** @import {Session} from "../table/session.js" */

export class Room {
  #company = h("ul", { class: "guests", "aria-label": "Who has come", "aria-live": "polite" });
  /** @type {HTMLDialogElement | null} */
  #inviting = null;
  /** Whether a seat was empty when last looked at. The room closes as the last one fills. */
  #awaiting = false;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  async open() {
    this.#open(await reach());
  }

  /** On arrival. The last seat may be taken while the address for links is fetched. */
  async openIfWaiting() {
    const reached = await reach();
    const { table, state } = this.session;
    if (table.waiting && state?.you.invitation) this.#open(reached);
  }

  /** @param {Awaited<ReturnType<typeof reach>>} reached */
  #open({ base, warning }) {
    const { table, state, signal } = this.session;
    if (signal.aborted || this.#inviting?.open) return;
    const watch = new URL(`#/watch/${table.id}`, base).href;
    const watching = [
      h("p", { class: "faint" }, "Whoever has this link can look on, but not play."),
      linkBox("Link to watch", watch, `Watch our game of ${table.title}`),
    ];
    if (!state?.you.invitation) {
      openDialog("Share this game", qrCode(watch), watching, warning, terms(table));
      return;
    }
    const join = new URL(`#/join/${table.id}/${state.you.invitation}`, base).href;
    const sit = () => go(`#/join/${table.id}/${state.you.invitation}`);
    this.#inviting = openDialog(
      table.waiting ? "Waiting room" : "Invite a friend",
      this.#company,
      h(
        "div",
        { class: "invitation" },
        h(
          "p",
          {},
          h("strong", {}, "Invitation to play"),
          "One link seats everyone. Send it, or let them scan the code.",
        ),
        qrCode(join),
        linkBox("Link to take a seat", join, `Come and play ${table.title} with me`),
      ),
      warning,
      !state.you.seats.length && button("Take a seat myself", sit),
      terms(table),
      h("details", {}, h("summary", {}, icon("eye"), " A link for spectators"), watching),
    );
    this.#inviting.classList.add("room");
    // On a phone, a focused field would only select the link and scroll to it.
    this.#company.tabIndex = -1;
    this.#company.focus();
    this.show();
  }

  show() {
    const { state, table } = this.session;
    if (!state) return;
    this.#advertise(table.waiting && state.you.seats.length > 0 && state.you.invitation);
    if (!this.#inviting?.open) return;
    patch(
      this.#company,
      table.seats.map((_, n) => this.#guest(n)),
    );
    const settled = table.seats.every(({ kind }) => kind !== "open");
    if (settled && this.#awaiting) this.#inviting.close();
    if (!state.you.invitation) this.#inviting.close();
    this.#awaiting = !settled;
  }

  /**
   * People share the address of the page that they are on, so for now it is the invitation.
   * @param {string | null | false} invitation
   */
  #advertise(invitation) {
    const { id } = this.session.table;
    const address = invitation ? `#/join/${id}/${invitation}` : `#/table/${id}`;
    const here = location.hash.split("/")[2] === id;
    if (here && (invitation || location.hash.startsWith("#/join"))) rewriteAddress(address);
  }

  /** @param {number} n */
  #guest(n) {
    const { session } = this;
    const { colour, title, label, kind } = session.table.seats[n];
    const change = () => seatDialog(session, n);
    const mine = session.state?.you.seats.includes(n);
    const act = kind === "open" ? "Add a bot" : mine && "Rename";
    return h(
      "li",
      {},
      badge(colour),
      kind === "open" ? h("em", {}, `Waiting for ${title}…`) : h("bdi", {}, label),
      seatTag(session, n),
      act && button(act, change, { class: "link", "aria-label": `${act}: ${title}` }),
    );
  }
}
