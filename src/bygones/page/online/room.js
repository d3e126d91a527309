/** The waiting room: who has come, the invitation and the house rules. Later it shares the game. */

import { badge } from "../badge.js";
import { openDialog } from "../dialog.js";
import { button, h, patch } from "../dom.js";
import { icon } from "../icons.js";
import { go, rewriteAddress } from "../router.js";
import { seatTag } from "../table/players.js";
import { seatDialog } from "../table/seats.js";
import { terms } from "../table/terms.js";
import { t } from "../words.js";
import { linkBox, qrCode, reach } from "./sharing.js";

export class Room {
  #company = h("ul", { class: "guests", "aria-label": t("Who has come"), "aria-live": "polite" });
  /** @type {HTMLDialogElement | null} */
  #inviting = null;
  /** Whether a seat was empty when last looked at. The room closes as the last one fills. */
  #awaiting = false;

  /** @param {import("../table/store.js").Store} store */
  constructor(store) {
    const { table, you } = store.model.state;
    this.store = store;
    store.subscribe(() => this.#show());
    if (you.invitation && table.waiting) this.open();
  }

  async open() {
    const { base, warning } = await reach();
    const { table, model, signal } = this.store;
    const { state } = model;
    if (signal.aborted || this.#inviting?.open) return;
    const watch = new URL(`#/watch/${table.id}`, base).href;
    const watching = [
      h("p", { class: "faint" }, t("Whoever has this link can look on, but not play.")),
      linkBox(t("Link to watch"), watch, t("Watch our game of {title}", { title: table.title })),
    ];
    if (!state.you.invitation) {
      openDialog(t("Share this game"), qrCode(watch), watching, warning, terms(table));
      return;
    }
    const join = new URL(`#/join/${table.id}/${state.you.invitation}`, base).href;
    const sit = () => go(`#/join/${table.id}/${state.you.invitation}`);
    this.#inviting = openDialog(
      table.waiting ? t("Waiting room") : t("Invite a friend"),
      this.#company,
      h(
        "div",
        { class: "invitation" },
        h(
          "p",
          {},
          h("strong", {}, t("Invitation to play")),
          t("One link seats everyone. Send it, or let them scan the code."),
        ),
        qrCode(join),
        linkBox(
          t("Link to take a seat"),
          join,
          t("Come and play {title} with me", { title: table.title }),
        ),
      ),
      warning,
      !state.you.seats.length && button(t("Take a seat myself"), sit),
      terms(table),
      h("details", {}, h("summary", {}, icon("eye"), t("A link for spectators")), watching),
    );
    this.#inviting.classList.add("room");
    // On a phone, a focused field would only select the link and scroll to it.
    this.#company.tabIndex = -1;
    this.#company.focus();
    this.#show();
  }

  #show() {
    const { state } = this.store.model;
    const { table } = state;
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
    const { id } = this.store;
    rewriteAddress(invitation ? `#/join/${id}/${invitation}` : `#/table/${id}`);
  }

  /** @param {number} n */
  #guest(n) {
    const { store } = this;
    const { colour, title, label, kind } = store.table.seats[n];
    const change = () => seatDialog({ store, online: undefined }, n);
    const mine = store.model.state.you.seats.includes(n);
    const act = kind === "open" ? t("Add a bot") : mine && t("Rename");
    return h(
      "li",
      {},
      badge(colour),
      kind === "open"
        ? h("em", {}, t("Waiting for {seat}…", { seat: title }))
        : h("bdi", {}, label),
      mine ? h("span", { class: "tag" }, t("you")) : seatTag(store.model, n),
      act && button(act, change, { class: "link", "aria-label": `${act}: ${title}` }),
    );
  }
}
