/** The story of the game, turn by turn. Choosing a line shows the board as it was then. */

import { badge } from "../badge.js";
import { button, h } from "../dom.js";
import { endOf, eventsOf, movesOf } from "./moves.js";
import { whyButton } from "./why.js";

/** @import {Showing as Session} from "./showing.js" */
/** @import {Step} from "./types.js" */

export class Log {
  #list = h("ol");
  #empty = h("p", { class: "faint" }, "The story of the game will be told here.");
  /** @type {{steps: Step[], item: HTMLElement}[]} A line for each move, with any draws after it. */
  #lines = [];
  /** @type {HTMLElement | null} */
  #current = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.earlier = button("Earlier moves", () => session.fetchEarlier(), { class: "small" });
    const about = { class: "log", role: "region", "aria-label": "Story of the game", tabindex: 0 };
    this.element = h("div", about, h("div", {}, this.earlier, this.#empty, this.#list));
  }

  /** Catch up with the session, writing only the lines that are new. */
  show() {
    const { steps, moment } = this.session;

    const moves = movesOf(steps);
    const stale = this.#lines.findIndex((line, n) => line.steps.at(-1) !== moves[n]?.at(-1));
    if (stale >= 0) for (const { item } of this.#lines.splice(stale)) item.remove();
    for (let n = this.#lines.length; n < moves.length; n++) {
      const item = this.#list.appendChild(this.#line(moves[n], moves[n - 1]?.[0]));
      this.#lines.push({ steps: moves[n], item });
    }
    this.earlier.hidden = !steps[0]?.number;
    this.#empty.hidden = steps.length > 0;
    const shown = moment && this.#lines.findLast((line) => line.steps[0].number < moment.number);
    this.#mark(moment && (shown?.item ?? this.#list));
  }

  /**
   * Mark the line that the board shows, and scroll to it, but not the whole page.
   * @param {HTMLElement | null} item Null for the present.
   */
  #mark(item) {
    if (item === this.#current) return;
    this.#current?.removeAttribute("aria-current");
    this.#current = item;
    item?.setAttribute("aria-current", "step");
    const { element } = this;
    const away = item && item.getBoundingClientRect().y - element.getBoundingClientRect().y;
    // The style sheet lays the log out from its foot, so 0 is the latest line.
    element.scrollTop = away === null ? 0 : element.scrollTop + away - element.clientHeight / 3;
  }

  /**
   * @param {Step[]} move
   * @param {Step | undefined} before
   */
  #line(move, before) {
    const { session } = this;
    const [{ seat }] = move;
    const look = () => {
      session.lookAt(endOf(move));
      session.board.element.scrollIntoView({ block: "nearest" });
    };
    const sentences = eventsOf(move).map(({ text, rule, kind }) =>
      h(
        "p",
        { class: kind === "end" && "end" },
        h("span", { onclick: look }, text),
        whyButton(session.choice, rule),
      ),
    );
    const about = {
      class: "quiet",
      "aria-label": `Show the board after move ${move[0].number + 1}`,
    };
    return h(
      "li",
      { class: seat !== before?.seat && "opens" },
      button(badge(session.table.seats[seat].colour), look, about),
      h("div", {}, sentences),
    );
  }
}
