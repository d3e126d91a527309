/** The keys on which people enter what their own dice gave. They may type ahead of the server. */

import { openDialog } from "../dialog.js";
import { button, fill, h, patch } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { feedbackOf, wantsEntry } from "./model.js";

/** @import {DiceEntry, Gesture} from "../protocol.js" */
/** @import {Store} from "./store.js" */

/** With more outcomes than this, such as the 36 of a wheel, each is entered in two presses. */
const MOST_KEYS = 12;
const KEYS_A_ROW = 7;

export class Keypad {
  element = h("div", {
    class: "keypad",
    "data-typing": true,
    role: "group",
    "aria-label": t("Enter what came up"),
  });
  /** The most rows of keys so far. The bar keeps room for them, so that the board stays still. */
  rows = 0;
  /** @type {Gesture[]} Entered, and not yet accepted by the server. */
  #queue = [];
  #typed = "";

  /**
   * @param {Store} store
   * @param {import("../board/board.js").Board} board
   */
  constructor(store, board) {
    this.store = store;
    this.board = board;
  }

  /** They follow the service's newest state, so that no animation takes them away mid-tap. */
  get #outcomes() {
    const { state, past, offline } = this.store.model;
    return (wantsEntry(state) && !past && !offline && state.turn?.gestures) || [];
  }

  show() {
    const outcomes = this.#outcomes;
    if (!outcomes.length) this.#typed = "";
    const open = outcomes.filter((outcome) => figuresOf(outcome).startsWith(this.#typed));
    const initials = [...new Set(open.map((outcome) => figuresOf(outcome)[0]))];
    const keys =
      open.length > MOST_KEYS && initials.length > 1
        ? initials.map((initial) => button(`${initial}…`, () => this.#type(initial)))
        : open.map(({ label, token }) => button(label, () => this.#enter(token)));
    const correct = () => offerCorrection(this.store);
    if (this.#typed)
      keys.push(button(icon("close"), () => this.#clear(), { "aria-label": t("Cancel") }));
    else if (keys.length) {
      const none = !this.store.model.state.you.entries.length && "true";
      keys.push(
        button(icon("pencil"), correct, {
          "aria-label": t("Correct an entry"),
          "aria-disabled": none,
        }),
      );
    }
    const rows = Math.ceil(keys.length / KEYS_A_ROW);
    this.rows = Math.max(this.rows, rows);
    const focused = this.element.contains(document.activeElement);
    this.element.style.setProperty("--keys", String(Math.ceil(keys.length / rows) || 1));
    patch(this.element, keys);
    if (!focused || this.element.contains(document.activeElement)) return;
    if (keys.length) this.element.querySelector("button")?.focus();
    else this.board.focus();
  }

  /**
   * Number keys do as the keys on the screen.
   * @param {KeyboardEvent} event
   */
  press({ key, repeat }) {
    if (repeat) return;
    const { state } = this.store.model;
    const isFigure = /^\d$/.test(key);
    if (!this.#outcomes.length) {
      if (isFigure && state.table.own_dice && !wantsEntry(state)) this.#refuseExtra([key]);
    } else if (isFigure) this.#type(key);
    else if (key === "Backspace" || key === "Escape") this.#clear();
  }

  /** @param {string[]} labels */
  #refuseExtra(labels) {
    const text = t("Not entered, as no more were due: {entries}.", { entries: labels });
    this.store.tell({ refusal: true, text });
  }

  #clear() {
    this.#typed = "";
    this.show();
  }

  /** @param {string} figure */
  #type(figure) {
    const typed = this.#typed + figure;
    const open = this.#outcomes.filter((outcome) => figuresOf(outcome).startsWith(typed));
    if (!open.length)
      return this.store.tell({
        refusal: true,
        text: t("{figure} cannot come up here.", { figure }),
      });
    if (open.length === 1) return this.#enter(open[0].token);
    this.#typed = typed;
    this.show();
  }

  /** @param {string} token */
  async #enter(token) {
    const { store } = this;
    const queue = this.#queue;
    const busy = queue.length > 0;
    queue.push(...this.#outcomes.filter((outcome) => outcome.token === token));
    this.#clear();
    if (busy) return;
    while (queue.length) {
      const { state } = store.model;
      const [{ token }] = queue;
      if (!wantsEntry(state) || !state.turn?.gestures.some((it) => it.token === token))
        return this.#refuseExtra(queue.splice(0).map(({ label }) => label));
      const later = (await store.play(token)) ? [] : queue.splice(1).map(({ label }) => label);
      queue.shift();
      const why = feedbackOf(store.model)?.text ?? "";
      if (later.length)
        store.tell({
          refusal: true,
          text: `${why} ${t("Not entered after it: {entries}.", { entries: later })}`,
        });
    }
  }
}

/** @param {Gesture} outcome */
function figuresOf({ label }) {
  return label.replace(/\D/g, "") || label;
}

/**
 * Let the player change one recent entry, and keep those after it.
 * @param {Store} store
 */
export function offerCorrection(store) {
  const question = h("p", { role: "status" }, t("Which was wrong? The latest is last."));
  const keys = h("div", { class: "keys" });
  /** @param {DiceEntry} entry */
  const choose = ({ number, label, choices }) => {
    const correct = (/** @type {string} */ token) => {
      dialog.close();
      store.ask({ type: "correct", number, token });
    };
    fill(question, t("What came up in place of {entry}?", { entry: label }));
    fill(
      keys,
      choices.map((choice) => button(choice.label, () => correct(choice.token))),
    );
    keys.querySelector("button")?.focus();
  };
  const entries = [...store.model.state.you.entries].sort((a, b) => a.number - b.number);
  fill(
    keys,
    entries.map((entry) => button(entry.label, () => choose(entry))),
  );
  const dialog = openDialog(t("Correct an entry"), question, keys);
}
