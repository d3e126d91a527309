/** A first game explains each rule once, in the rulebook's words, when an event first cites it. */

import { request, setupOf } from "../api.js";
import { button, h } from "../dom.js";
import { checkbox } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { t } from "../words.js";
import { isCaughtUp } from "./model.js";
import { eventsOf } from "./story.js";
import { whyButton } from "./why.js";

/** @import {Book} from "../rulebook/book.js" */
/** @import {Model} from "./model.js" */
/** @import {Store} from "./store.js" */

/** @typedef {{rule: number, title: string, text: string}} Tip */

/** In place of a rule's number: the aim of the game, which comes first. */
const AIM = 0;
/** A rule's first clause is followed by more while all fit in so many characters. */
const BRIEF = 120;

/**
 * The tip for the first of these rules that has not been explained.
 * @param {Pick<Book, "start" | "chapters">} book
 * @param {number[]} cited
 * @param {number[]} explained
 * @returns {Tip | null}
 */
export function nextTip(book, cited, explained) {
  // A quick start ends with how to win.
  if (!explained.includes(AIM))
    return { rule: AIM, title: t("How to win"), text: book.start.at(-1) ?? "" };
  const rules = book.chapters.flatMap((chapter) => chapter.rules);
  const [rule] = cited
    .filter((number) => !explained.includes(number))
    .flatMap((number) => rules.filter((other) => other.number === number));
  if (!rule) return null;
  let [text, ...rest] = rule.clauses.map((clause) => clause.text);
  while (rest.length && text.length + rest[0].length < BRIEF) text += ` ${rest.shift()}`;
  return { rule: rule.number, title: rule.title, text };
}

/**
 * The rules that some steps cite. What happens often can be explained another time.
 * @param {import("./story.js").Story} story
 * @param {number} start
 * @param {number} stop
 */
export function rarestFirst(story, start, stop) {
  const cited = (/** @type {number} */ from) => eventsOf(story, from, stop).map(({ rule }) => rule);
  const all = cited(0);
  const count = (/** @type {number} */ rule) => all.filter((other) => other === rule).length;
  return [...new Set(cited(start).reverse())].sort((a, b) => count(a) - count(b));
}

/** @param {Store} store */
export function giveTips(store) {
  /** @type {Book | null | undefined} Null once it has been asked for. */
  let book;
  /** Tips are about what has happened since the player last acted. */
  let since = store.model.told;
  store.subscribe((model, before) => {
    const { state, story, told, tip } = model;
    // A tip would hide a running clock on a phone, and nobody has time to read it then.
    const { result, clock } = state.table;
    if (!recall("tips", true) || !state.you.seats.length || result || clock)
      return tip && store.update({ tip: null });
    if (book === undefined) fetchBook();
    if (hasActed(model, before)) {
      since = state.length;
      if (tip) dismiss(store, tip);
    }
    // A tip takes room from the board, so none comes or goes while pieces are on their way.
    if (!book || !isCaughtUp(model) || model.sending.length || state.table.waiting) return;
    const explained = explainedIn(store);
    if (tip && !explained.includes(tip.rule)) return;
    const next = nextTip(book, rarestFirst(story, since, told), explained);
    if (next || tip) store.update({ tip: next });
  });

  async function fetchBook() {
    book = null;
    // The game goes on just as well without tips.
    book = await request("rulebook", setupOf(store.choice)).catch(() => null);
    store.update({});
  }
}

/** @param {Store} store */
export function tipNotice(store) {
  const { tip, past } = store.model;
  if (!tip || past) return null;
  const words = [h("b", {}, tip.title), " ", tip.text, " ", whyButton(store.choice, tip.rule)];
  const done = () => {
    dismiss(store, tip);
    store.update({});
  };
  const about = { class: "small", "data-about": tip.title };
  return h("div", { class: "notice tip" }, h("span", {}, words), button(t("Got it"), done, about));
}

/** @param {Store} store */
export function tipSwitch(store) {
  return checkbox(t("Explain new things"), "", recall("tips", true), (on) => {
    remember("tips", on);
    if (on) remember(`explained.${store.table.game}`, []);
    store.update({});
  });
}

/** @type {(model: Model, before: Model) => boolean} */
const hasActed = (model, before) => model.sending.length > before.sending.length;

/**
 * @param {Store} store
 * @returns {number[]}
 */
function explainedIn({ table }) {
  return recall(`explained.${table.game}`, []);
}

/**
 * @param {Store} store
 * @param {Tip} tip
 */
function dismiss(store, { rule }) {
  remember(`explained.${store.table.game}`, [...new Set([...explainedIn(store), rule])]);
}
