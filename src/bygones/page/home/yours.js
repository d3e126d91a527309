/** "Your games": the tables at which this browser has a seat, kept current. */

import { ask } from "../dialog.js";
import { button, h, patch } from "../dom.js";
import { adopt, forget, keep, keys, remove, removedKeys, secretOf } from "../keyring.js";
import { Link } from "../link.js";
import { summariesOf } from "../summaries.js";
import { t } from "../words.js";
import { dueIn, entry, removedEntry } from "./entries.js";

/** @import {ServerMessage, Summary, Changed} from "../protocol.js" */

const SHOWN_AT_FIRST = 3;
/** The server's limit for one request, and for the tables that one socket watches. */
const AT_ONCE = 100;
/** Bots move faster than anyone reads, so changes are gathered for this many milliseconds. */
const GATHERING = 400;
const RETRY = 5000;

export class YourGames {
  #list = h("ul");
  #footer = h("p", { class: "row faint" });
  element = h(
    "section",
    { class: "yours", "aria-label": t("Your games"), hidden: true },
    h("h2", { class: "kicker ruled" }, t("Your games")),
    [this.#list, this.#footer],
  );
  /** @type {Map<string, Summary>} */
  #summaries = new Map();
  /** @type {Set<string>} The tables that have been asked about, found or not. */
  #asked = new Set();
  /** @type {Set<string>} The tables to ask about next. */
  #stale = new Set();
  /** @type {Set<string>} Removed during this visit, and so shown with Undo. */
  #removed = new Set();
  /** @type {Set<string>} */
  #damaged = new Set();
  #reach = AT_ONCE;
  #all = false;
  #offline = false;
  #pending = false;
  #watching = new AbortController();
  #watched = "";

  /** @type {typeof import("../online/alerts.js") | null} */
  #alerts = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    // Another tab may have started or joined a game.
    addEventListener("storage", () => this.#soon(), { signal });
    signal.addEventListener("abort", () => {
      this.#watching.abort();
      this.#alerts?.markTab("");
    });
  }

  /** @param {typeof import("../online/alerts.js") | null} alerts */
  alertBy(alerts) {
    this.#alerts = alerts;
    if (!this.signal.aborted) this.#draw();
  }

  /** Ask about the tables that are new or have changed, and show them. It never fails. */
  async refresh() {
    this.#pending = true;
    this.#markUnasked();
    const ids = [...this.#stale].slice(0, AT_ONCE);
    for (const id of ids) this.#stale.delete(id);
    const answered = await this.#fetch(ids).then(
      () => true,
      () => false,
    );
    if (this.signal.aborted) return;
    if (!answered) for (const id of ids) this.#stale.add(id);
    if (ids.length) this.#offline = !answered;
    this.#pending = false;
    this.#markUnasked(); // a table may have been added while the request was out
    if (this.#stale.size) this.#soon(answered ? GATHERING : RETRY);
    this.#watch();
    this.#draw();
  }

  // What the link reports.

  /** @param {ServerMessage | Changed} message */
  heard(message) {
    if (message.type !== "changed") return;
    // An empty list opens each socket. Anything may have happened before that.
    const ids = message.tables.length ? message.tables : this.#watched.split(" ");
    for (const id of ids) this.#stale.add(id);
    this.#soon();
  }

  /** @param {boolean} up */
  connected(up) {
    this.#offline = !up;
    this.#draw();
  }

  refused() {
    this.connected(false);
  }

  #markUnasked() {
    for (const { id } of keys().slice(0, this.#reach))
      if (!this.#asked.has(id)) this.#stale.add(id);
  }

  #soon(milliseconds = GATHERING) {
    if (this.#pending) return;
    this.#pending = true;
    setTimeout(() => this.signal.aborted || this.refresh(), milliseconds);
  }

  /** @param {string[]} ids */
  async #fetch(ids) {
    if (!ids.length) return;
    const { tables, damaged } = await summariesOf(ids.map((id) => ({ id, secret: secretOf(id) })));
    for (const id of damaged) this.#damaged.add(id);
    for (const id of ids) this.#asked.add(id);
    for (const summary of tables) {
      const { table, follows } = summary;
      const secret = follows && secretOf(follows);
      if (secret) adopt({ id: table.id, secret });
      const [before, due] = [this.#summaries.get(table.id), dueIn(summary)];
      const listed = keys().some(({ id }) => id === table.id);
      const news = listed && before && due && due !== dueIn(before);
      if (news && !this.signal.aborted)
        this.#alerts?.alertUser(summary.nudged ? "nudge" : "turn", due, table);
      this.#summaries.set(table.id, summary);
      this.#asked.add(table.id);
    }
  }

  /** A finished table may yet get a rematch, so those are watched too. */
  #watch() {
    const tables = this.#listed.map(({ table }) => table.id).slice(0, AT_ONCE);
    const watched = tables.sort().join(" ");
    if (watched === this.#watched) return;
    this.#watched = watched;
    this.#watching.abort();
    this.#watching = new AbortController();
    if (watched) new Link("watch", () => ({ type: "watch", tables }), this, this.#watching.signal);
  }

  /** What waits for the user first, then games in play, then finished ones. */
  get #listed() {
    /** @param {Summary} summary */
    const rank = (summary) => (dueIn(summary) ? 0 : summary.table.result ? 2 : 1);
    return [...new Set([...keys().map(({ id }) => id), ...this.#removed])]
      .flatMap((id) => this.#summaries.get(id) ?? [])
      .sort((a, b) => rank(a) - rank(b) || b.table.updated - a.table.updated);
  }

  #draw() {
    const listed = this.#listed;
    const shown = this.#all ? listed : listed.slice(0, SHOWN_AT_FIRST);
    const due = listed.filter((summary) => dueIn(summary) && !this.#removed.has(summary.table.id));
    const waiting = t("{count:one=# game waits|other=# games wait} for you", { count: due.length });
    this.#alerts?.markTab(due.length ? waiting : "", "");
    patch(
      this.#list,
      shown.map((summary) => {
        const { id } = summary.table;
        return this.#removed.has(id)
          ? removedEntry(summary, () => this.#putBack([id]))
          : entry(summary, () => this.#remove(id));
      }),
    );
    const more = shown.length < listed.length || keys().length > this.#reach;
    const removed = restorable().length;
    const damaged = keys().filter(({ id }) => this.#damaged.has(id)).length;
    const link = { class: "link" };
    patch(
      this.#footer,
      this.#offline && h("span", { role: "status" }, t("No connection: this may be out of date.")),
      damaged > 0 &&
        h("span", {}, t("The server cannot read {count} of your games.", { count: damaged })),
      more && button(t("Show more"), () => this.#showMore(), link),
      removed > 0 && [
        button(
          t("Put back {count:one=# removed game|other=# removed games}", { count: removed }),
          () => this.#putBack(restorable()),
          link,
        ),
        button(t("Forget for good"), () => this.#forget(), link),
      ],
    );
    this.element.hidden = !this.#list.firstChild && !this.#footer.firstChild;
  }

  #showMore() {
    if (this.#all) this.#reach += AT_ONCE;
    this.#all = true;
    this.#draw();
    this.#soon(0);
  }

  /** @param {string} id */
  #remove(id) {
    remove(id);
    this.#removed.add(id);
    this.#draw();
  }

  /** @param {string[]} ids */
  #putBack(ids) {
    for (const id of ids) {
      const secret = secretOf(id);
      if (secret) keep({ id, secret });
      this.#removed.delete(id);
    }
    this.#draw();
    this.#soon(0);
  }

  async #forget() {
    const loss = t(
      "This browser will lose its seats in them. Only a personal link brings one back.",
    );
    if (!(await ask(t("Forget the removed games?"), loss, t("Forget them")))) return;
    for (const id of restorable()) forget(id);
    this.#removed.clear();
    this.#draw();
  }
}

/** The tables that were removed, and can be put back. */
function restorable() {
  return removedKeys().flatMap(({ id, secret }) => (secret ? id : []));
}
