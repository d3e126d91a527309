/** The story of the game, a line for each turn. A line opens to its details and their rules. */

import { badge } from "../badge.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { t } from "../words.js";
import { linesAt, newsOf, stepsOf, textOf } from "./story.js";
import { whyButton } from "./why.js";

/** @import {Activity, GameEvent, LogEntry} from "../protocol.js" */

export class Log {
  #list = h("ol");
  #empty = h("p", { class: "faint" }, t("The story of the game will be told here."));
  /** @type {Map<LogEntry | Activity, HTMLElement>} */
  #items = new Map();
  /** @type {Set<number>} The starts of the turns that are open, to stay so as they grow. */
  #open = new Set();
  /** @type {HTMLElement | null} */
  #current = null;

  /** @param {import("./store.js").Store} store */
  constructor(store) {
    this.store = store;
    this.earlier = button(t("Earlier turns"), () => store.fetchEarlier());
    const about = {
      class: "log",
      role: "region",
      "aria-label": t("Story of the game"),
      tabindex: 0,
    };
    this.element = h("div", about, h("div", {}, this.earlier, this.#empty, this.#list));
  }

  /**
   * Only the lines that are new are written.
   * @param {import("./model.js").Model} model
   */
  show({ story, activity, told, past }) {
    const lines = linesAt(story, activity ?? [], told);
    const old = this.#items;
    this.#items = new Map(lines.map((line) => [line, old.get(line) ?? this.#item(line)]));
    for (const [line, item] of old) if (!this.#items.has(line)) item.remove();
    let next = this.#list.firstChild;
    for (const item of this.#items.values()) {
      if (item === next) next = item.nextSibling;
      else this.#list.insertBefore(item, next);
    }
    this.earlier.hidden = !story.first;
    this.#empty.hidden = lines.length > 0;
    const shown = past && lines.findLast((line) => "start" in line && line.start < past.number);
    this.#mark(past && ((shown && this.#items.get(shown)) || this.#list));
  }

  /**
   * Mark the line that the board shows, and scroll to it.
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

  /** @param {LogEntry | Activity} line */
  #item(line) {
    if (!("start" in line)) return h("li", { class: "news" }, line.text);
    const { store } = this;
    const { colour, label } = store.table.seats[line.seat];
    const body = h("div");
    const summary = h("summary", {}, badge(colour), h("span", {}, line.text), icon("down"));
    const details = h("details", { open: this.#open.has(line.start) }, summary, body);
    details.addEventListener("toggle", () => {
      if (!details.open) return this.#open.delete(line.start);
      this.#open.add(line.start);
      fill(body, this.#details(line));
      return details.scrollIntoView({ block: "nearest" });
    });
    const look = () => {
      store.lookAt(line.stop);
      store.update({ page: "" });
    };
    const about = {
      class: "quiet",
      "aria-label": t("Show the board after turn {number} of {name}", {
        number: line.number,
        name: label,
      }),
    };
    return h("li", {}, details, button(icon("eye"), look, about));
  }

  /** @param {LogEntry} turn */
  #details({ start, stop, text }) {
    const steps = stepsOf(this.store.model.story, start, stop);
    const told = steps.flatMap(newsOf);
    const whole = steps[0].events.slice(0, 1).map((event) => ({ ...event, text }));
    const events = told.length ? told : whole;
    /** @type {GameEvent[][]} A run of draws shares a line, and its rule. */
    const lines = [];
    for (const event of events) {
      const last = lines.at(-1);
      if (event.kind === "draw" && last?.[0].kind === "draw") last.push(event);
      else lines.push([event]);
    }
    return lines.map((line) =>
      h("p", {}, h("span", {}, textOf(line)), whyButton(this.store.choice, line[0].rule)),
    );
  }
}
