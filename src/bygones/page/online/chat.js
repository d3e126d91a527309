/** The table's chat. It draws only itself, so a line of it costs the board nothing. */

import { badge } from "../badge.js";
import { catalogue } from "../catalogue.js";
import { messageOf, toast } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { note, notesOn } from "../keyring.js";
import { recall } from "../memory.js";
import { play } from "../sound.js";
import { hasCompany } from "./seats.js";

/** @import {ChatLine, ChatNews} from "../protocol.js" */
/** @import {Session} from "../table/session.js" */

const PHRASES = {
  playing: ["Hello!", "Good luck", "Nice move", "Oops", "Back soon"],
  over: ["Good game", "Well played", "Thank you", "One more?", "Bye!"],
};
/** So near the end of the list, in pixels, a reader is carried along by new lines. */
const AT_THE_END = 60;
const NEARLY_FULL = 40;

export class Chat {
  /** @type {ChatLine[]} */
  #lines = [];
  #open = false;
  #phase = "";
  #list = h("ol", { "aria-label": "Messages", tabindex: 0 });
  #room = h("p", { class: "room-left faint", role: "status" });
  #phrases = h("div", { class: "phrases" });
  #problem = h("p", { class: "problem", role: "alert" });
  #closed = h("p", { class: "faint" }, "Spectators can write once the game is over.");
  #input = h("input", {
    "aria-label": "Message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
  });

  /**
   * @param {Session} session
   * @param {() => void} counted Called when `unread` may have changed.
   */
  constructor(session, counted) {
    this.session = session;
    this.counted = counted;
    const { read = -1, muted = false } = notesOn(session.table.id);
    this.read = read;
    this.muted = muted;
    this.mute = button("", () => this.#setMuted(!this.muted), { class: "link" });
    const send = h("button", { "aria-label": "Send" }, icon("send"));
    this.form = h("form", { class: "beside", onsubmit: (event) => this.#submit(event) });
    fill(this.form, this.#input, send);
    this.element = h(
      "section",
      { class: "chat", "aria-label": "Chat" },
      h("p", { class: "heading faint" }, this.mute),
      [this.#list, this.#problem, this.#phrases, this.form, this.#room, this.#closed],
    );
    this.#draw();
    session.listeners.push((message) => message.type === "chat" && this.#hear(message));
    catalogue().then(({ limits }) => {
      this.#input.maxLength = limits.chat;
    });
    this.#input.addEventListener("input", () => this.#showRoom());
  }

  /** Whether there is anyone to talk to, or anything to read. */
  get available() {
    const { state, presence } = this.session;
    const watched = presence.spectators > 0;
    return this.#lines.length > 0 || watched || Boolean(state && hasCompany(state));
  }

  get unread() {
    if (this.muted) return 0;
    return this.#lines.filter((line) => line.number > this.read && !this.#isMine(line)).length;
  }

  /** @param {boolean} open Whether the chat is in sight. */
  setOpen(open) {
    if (open === this.#open) return;
    this.#open = open;
    if (!open) return;
    this.#markRead();
    requestAnimationFrame(() => this.#toTheEnd());
  }

  /** Follow a change at the table. */
  show() {
    const { state } = this.session;
    const phase = !state?.you.can.includes("chat") ? "" : state.table.result ? "over" : "playing";
    this.form.hidden = !phase;
    this.#closed.hidden = Boolean(phase);
    if (phase === this.#phase) return;
    this.#phase = phase;
    const phrases = phase ? PHRASES[phase] : [];
    fill(
      this.#phrases,
      phrases.map((text) => button(text, () => this.#say(text), { class: "small" })),
    );
  }

  /** @param {ChatNews} news */
  #hear({ lines, fresh }) {
    const list = this.#list;
    const following = list.scrollHeight - list.scrollTop - list.clientHeight < AT_THE_END;
    this.#lines = fresh ? [...this.#lines, ...lines] : lines;
    if (fresh) list.append(...this.#entries(lines));
    else this.#draw();
    if (following || lines.some((line) => this.#isMine(line))) this.#toTheEnd();
    const last = lines.findLast((line) => !this.#isMine(line));
    if (fresh && last && !this.muted) {
      play("chat");
      const words = `${this.#nameOf(last)}: ${last.text}`;
      if (this.#open) this.session.watcher.say(words);
      else toast(words);
    }
    if (this.#open) this.#markRead();
    else this.counted();
  }

  #draw() {
    fill(this.mute, this.muted ? "Unmute" : "Mute");
    this.#list.dataset.empty = this.muted ? "The chat is muted." : "Nothing has been said yet.";
    fill(this.#list, this.#entries(this.#lines));
  }

  /** @param {ChatLine[]} lines */
  #entries(lines) {
    return (this.muted ? [] : lines).map((line) => {
      const seat = line.seat === null ? null : this.session.table.seats[line.seat];
      const time = new Date(1000 * line.at).toLocaleString();
      return h(
        "li",
        { class: this.#isMine(line) && "mine", title: time },
        h("strong", {}, seat ? badge(seat.colour) : icon("eye"), h("bdi", {}, this.#nameOf(line))),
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
    if (text && !(await this.#say(text))) this.#input.value ||= text;
    this.#showRoom();
  }

  #showRoom() {
    const { maxLength, value } = this.#input;
    const left = maxLength - value.length;
    const words = left ? `Characters left: ${left}` : `A message holds ${maxLength} characters.`;
    fill(this.#room, left >= 0 && left <= NEARLY_FULL && words);
  }

  /** @param {string} text */
  async #say(text) {
    const name = this.session.state?.you.seats.length ? undefined : recall("name", "");
    fill(this.#problem);
    if (this.muted) this.#setMuted(false);
    try {
      return await this.session.link.ask({ type: "chat", text, name });
    } catch (error) {
      fill(this.#problem, messageOf(error));
      return null;
    }
  }

  /** @param {boolean} muted */
  #setMuted(muted) {
    this.muted = muted;
    note(this.session.table.id, { muted });
    this.#draw();
    this.#toTheEnd();
  }

  #markRead() {
    const last = this.#lines.at(-1)?.number ?? -1;
    if (last <= this.read) return;
    this.read = last;
    note(this.session.table.id, { read: last });
    this.counted();
  }

  #toTheEnd() {
    this.#list.scrollTop = this.#list.scrollHeight;
  }

  /** @param {ChatLine} line */
  #isMine({ seat }) {
    return seat !== null && Boolean(this.session.state?.you.seats.includes(seat));
  }

  /** @param {ChatLine} line */
  #nameOf({ seat, name }) {
    if (seat !== null) return name || this.session.table.seats[seat].title;
    return name ? `${name} (watching)` : "A spectator";
  }
}
