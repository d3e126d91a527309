/** The table's chat, as a page of the drawer. */

import { badge } from "../badge.js";
import { catalogue } from "../catalogue.js";
import { messageOf, toast } from "../dialog.js";
import { button, fill, h, patch } from "../dom.js";
import { icon } from "../icons.js";
import { note, notesOn } from "../keyring.js";
import { recall } from "../memory.js";
import { play } from "../sound.js";
import { isOver, newLines } from "../table/model.js";
import { locale, t } from "../words.js";

/** @import {ChatLine} from "../protocol.js" */
/** @import {Model} from "../table/model.js" */

const PHRASES = {
  playing: [t("Hello!"), t("Good luck"), t("Nice move"), t("Oops"), t("Back soon")],
  over: [t("Good game"), t("Well played"), t("Thank you"), t("One more?"), t("Bye!")],
};
/** So near the end of the list, in pixels, a reader is carried along by new lines. */
const AT_THE_END = 60;
const NEARLY_FULL = 40;

export class Chat {
  #list = h("ol", { "aria-label": t("Messages"), tabindex: 0 });
  #room = h("p", { class: "room-left faint", role: "status" });
  #phrases = h("div", { class: "phrases" });
  #problem = h("p", { class: "problem", role: "alert" });
  #closed = h(
    "p",
    { class: "faint" },
    t("The chat is for the players. You can write once the game is over."),
  );
  #input = h("input", {
    "aria-label": t("Message"),
    placeholder: t("Say something"),
    autocomplete: "off",
    enterkeyhint: "send",
    oninput: () => this.#showRoom(),
  });

  /**
   * @param {import("../table/store.js").Store} store
   * @param {(text: string) => void} say Words for a screen reader.
   */
  constructor(store, say) {
    const { read = -1, muted = false } = notesOn(store.id);
    this.store = store;
    this.say = say;
    this.read = read;
    this.muted = muted;
    this.mute = button("", () => this.#setMuted(!this.muted), { class: "link" });
    const send = h("button", { "aria-label": t("Send") }, icon("send"));
    this.form = h("form", { class: "beside", onsubmit: (event) => this.#submit(event) });
    fill(this.form, this.#input, send);
    this.element = h(
      "section",
      { class: "chat", "aria-label": t("Chat") },
      h("p", { class: "heading faint" }, this.mute),
      [this.#list, this.#problem, this.#phrases, this.form, this.#room, this.#closed],
    );
    this.#drawLines();
    store.subscribe((model, before) => this.#show(model, before));
    catalogue().then(({ limits }) => {
      this.#input.maxLength = limits.chat;
    });
  }

  get unread() {
    const lines = (!this.muted && this.store.model.chat) || [];
    return lines.filter((line) => line.number > this.read && !this.#isMine(line)).length;
  }

  /**
   * @param {Model} model
   * @param {Model} before
   */
  #show(model, before) {
    const [list, open] = [this.#list, model.page === "chat"];
    const mayWrite = model.state.you.can.includes("chat");
    const phrases = mayWrite ? PHRASES[isOver(model) ? "over" : "playing"] : [];
    this.form.hidden = !mayWrite;
    this.#closed.hidden = mayWrite;
    patch(
      this.#phrases,
      phrases.map((text) => button(text, () => this.#send(text), { class: "small" })),
    );
    const last = model.chat?.at(-1)?.number ?? -1;
    if (open && last > this.read) {
      this.read = last;
      note(this.store.id, { read: last });
    }
    if (open && before.page !== "chat") requestAnimationFrame(() => this.#toTheEnd());
    if (model.chat === before.chat) return;
    const fresh = newLines(model.chat, before.chat);
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < AT_THE_END;
    if (before.chat) list.append(...this.#entries(fresh));
    else this.#drawLines();
    if (following || fresh.some((line) => this.#isMine(line))) this.#toTheEnd();
    const heard = fresh.findLast((line) => !this.#isMine(line));
    if (!heard || this.muted) return;
    play("chat");
    (open ? this.say : toast)(`${heard.name}: ${heard.text}`);
  }

  #drawLines() {
    fill(this.mute, this.muted ? t("Unmute") : t("Mute"));
    this.#list.dataset.empty = this.muted
      ? t("The chat is muted.")
      : t("Nothing has been said yet.");
    fill(this.#list, this.#entries(this.store.model.chat ?? []));
  }

  /** @param {ChatLine[]} lines */
  #entries(lines) {
    return (this.muted ? [] : lines).map((line) => {
      const seat = this.store.table.seats[line.seat ?? -1];
      return h(
        "li",
        {
          class: this.#isMine(line) && "mine",
          title: new Date(1000 * line.at).toLocaleString(locale),
        },
        h("strong", {}, seat ? badge(seat.colour) : icon("eye"), h("bdi", {}, line.name)),
        " ",
        h("bdi", {}, line.text),
      );
    });
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    const text = this.#input.value.trim();
    this.#input.value = "";
    if (text && !(await this.#send(text))) this.#input.value ||= text;
    this.#showRoom();
  }

  #showRoom() {
    const { maxLength, value } = this.#input;
    const left = maxLength - value.length;
    const words = left
      ? t("Characters left: {count}", { count: left })
      : t("A message holds {count} characters.", { count: maxLength });
    fill(this.#room, left >= 0 && left <= NEARLY_FULL && words);
  }

  /** @param {string} text */
  async #send(text) {
    const { model, link } = this.store;
    const name = model.state.you.seats.length ? undefined : recall("name", "");
    fill(this.#problem);
    if (this.muted) this.#setMuted(false);
    try {
      return await link.ask({ type: "chat", text, name });
    } catch (error) {
      fill(this.#problem, messageOf(error));
      return null;
    }
  }

  /** @param {boolean} muted */
  #setMuted(muted) {
    this.muted = muted;
    note(this.store.id, { muted });
    this.#drawLines();
    this.#toTheEnd();
  }

  #toTheEnd() {
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /** @param {ChatLine} line */
  #isMine({ seat }) {
    return this.store.model.state.you.seats.includes(seat ?? -1);
  }
}
