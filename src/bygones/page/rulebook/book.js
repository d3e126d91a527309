/** A rulebook as the server sends it, and the parts that its page and its dialogs both show. */

import { request, setupOf } from "../api.js";
import { addressOf } from "../choice.js";
import { h } from "../dom.js";
import { checkbox } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { capital, t } from "../words.js";

/** @import {Choice} from "../choice.js" */
/** @import {Value} from "../catalogue.js" */

/** @typedef {{paragraph: number, topic: string, url: string}} Place */
/** @typedef {{text: string, mark: string, why: string, yours: boolean, places: Place[]}} Clause */
/** @typedef {{value: Value, label: string, meaning: string, mark: string, yours: boolean, chosen: boolean, options: Choice["options"]}} Reading */
/** @typedef {{option: string, meaning: string, readings: Reading[], finding: string}} Question */
/** @typedef {{source: string, where: string, url: string, points: {look_for: string, settles: string}[]}} Lead */

/**
 * @typedef {object} Rule
 * @property {number} number
 * @property {string} title
 * @property {Clause[]} clauses
 * @property {{caption: string, svg: string}[]} diagrams
 * @property {Question[]} questions
 * @property {string[]} house_rules
 */

/**
 * @typedef {object} Book
 * @property {string} game Whose options the readings are: never a variant, such as Morris.
 * @property {string} title
 * @property {string} edition
 * @property {string[]} start
 * @property {{title: string, rules: Rule[]}[]} chapters
 * @property {string[]} history
 * @property {string[]} lost
 * @property {string} source
 * @property {string} source_url
 * @property {Lead[]} leads
 * @property {string[]} cautions
 * @property {Record<string, [label: string, meaning: string]>} marks
 * @property {string} caution
 */

/**
 * @typedef {object} Reader One reader's copy of a book.
 * @property {Book} book
 * @property {Choice} choice
 * @property {(choice: Choice) => unknown} [turnTo] Show the book for another choice. Without it, a
 *   game is going on behind the book, so links open a new tab.
 */

/** @type {{key: string, book: Book} | undefined} */
let last;

/** @param {Choice} choice */
export async function bookFor(choice) {
  const setup = setupOf(choice);
  const key = JSON.stringify(setup);
  if (last?.key !== key) last = { key, book: await request("rulebook", setup) };
  return last.book;
}

/**
 * The switch that shows the evidence within `pages`. It stays as the reader last left it.
 * @param {HTMLElement} pages
 */
export function evidenceSwitch(pages) {
  const shown = pages.classList.toggle("with-evidence", recall("evidence", false));
  return checkbox(t("Show the evidence"), t("What is history, and what is ours"), shown, (on) => {
    remember("evidence", pages.classList.toggle("with-evidence", on));
  });
}

/** @param {Book} book */
export function startSteps(book) {
  return h(
    "ol",
    { class: "start-steps" },
    book.start.map((step) => h("li", {}, step)),
  );
}

/**
 * A rule's words and diagrams. Its parts of class `evidence` show within a `.with-evidence`.
 * @param {Rule} rule
 * @param {Reader} reader
 */
export function ruleBody(rule, reader) {
  const clauses = rule.clauses.map((clause) =>
    h(
      "span",
      { class: `clause ${markOf(clause)}` },
      `${clause.text} `,
      h(
        "span",
        { class: "evidence grounds" },
        badge(reader.book, markOf(clause)),
        ` ${clause.why} `,
        clause.places.map(place),
      ),
    ),
  );
  const questions = rule.questions.map((asked) => question(asked, reader));
  const stated = rule.clauses.filter((clause) => clause.places.length > 0);
  const changed = rule.house_rules.join("; ");
  return [
    changed && h("p", { class: "house-rule" }, h("b", {}, t("House rule in use:")), " ", changed),
    h("p", {}, clauses),
    stated.length > 0 &&
      h(
        "details",
        { class: "cited" },
        h("summary", {}, t("Where the source says so")),
        stated.map(({ text, places }) => h("p", {}, text, places.map(place))),
      ),
    rule.diagrams.length > 0 && h("div", { class: "diagrams" }, rule.diagrams.map(diagram)),
    questions.length > 0 && h("div", { class: "evidence readings" }, questions),
  ];
}

/**
 * Where the findings on a game begin.
 * @param {string} game
 */
export function findingsAddress(game) {
  return `#/rules/findings/${game}`;
}

/** @param {Place} where */
function place({ paragraph, topic, url }) {
  const words = t("Source, paragraph {paragraph}: {topic}", { paragraph, topic });
  const link = url && h("a", { href: url, target: "_blank", rel: "noreferrer" }, words);
  return h("cite", { class: "place" }, link || words);
}

/** @param {Clause | Reading} marked */
function markOf({ mark, yours }) {
  return yours ? "yours" : mark;
}

/**
 * @param {Book} book
 * @param {string} mark
 */
export function badge(book, mark) {
  const [label, meaning] = book.marks[mark];
  return h("span", { class: `mark ${mark}`, title: meaning }, label);
}

/** @param {{caption: string, svg: string}} drawn */
function diagram({ caption, svg }) {
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return h("figure", {}, h("img", { src, alt: t("Diagram") }), h("figcaption", {}, caption));
}

/**
 * @param {Question} asked
 * @param {Reader} reader
 */
function question({ option, meaning, readings, finding }, reader) {
  const { book, choice, turnTo } = reader;
  const inUse = `✓ ${t("In use")}`;
  const items = readings.map((reading) => {
    const name = reading.label;
    const key = `${option}=${reading.value}`;
    const { board, ...others } = reading.options;
    const next =
      board === "custom"
        ? { ...choice, game: book.game, options: others }
        : { ...choice, game: book.game, options: reading.options, board: undefined };
    const read = h(
      "button",
      {
        type: "button",
        class: "small",
        "data-key": key,
        "aria-pressed": String(reading.chosen),
        onclick: () => turnTo?.(next),
      },
      reading.chosen ? inUse : t("Read it"),
      h("span", { class: "unseen" }, `: ${name}`),
    );
    const play = h(
      "a",
      { class: "button small", href: addressOf("new", next), target: !turnTo && "_blank" },
      t("Play it"),
      h("span", { class: "unseen" }, `: ${name}`),
    );
    return h(
      "li",
      { class: reading.chosen && "chosen" },
      h(
        "span",
        {},
        h("b", {}, capital(name)),
        " ",
        badge(book, markOf(reading)),
        reading.chosen && h("b", { class: "on-paper" }, ` ${inUse}`),
        reading.meaning !== name && h("span", { class: "meaning" }, reading.meaning),
      ),
      h("span", { class: "row" }, turnTo ? read : reading.chosen && inUse, play),
    );
  });
  return h(
    "div",
    { class: "question" },
    h("p", { class: "asks" }, meaning),
    h("ul", {}, items),
    finding &&
      h(
        "p",
        { class: "finding" },
        h("b", {}, t("In simulation:")),
        " ",
        finding,
        h(
          "small",
          {},
          `${book.caution} `,
          h(
            "a",
            { href: findingsAddress(book.game), target: !turnTo && "_blank" },
            t("All findings"),
          ),
        ),
      ),
  );
}
