/** A rulebook as the server sends it, and the parts that its page and its dialogs both show. */

import { request, setupOf } from "../api.js";
import { addressOf } from "../choice.js";
import { h } from "../dom.js";
import { checkbox } from "../inputs.js";
import { recall, remember } from "../memory.js";

/** @import {Choice} from "../choice.js" */
/** @import {Value} from "../catalogue.js" */

/** @typedef {{text: string, mark: string, why: string}} Clause */
/** @typedef {{value: Value, meaning: string, mark: string, chosen: boolean, options: Choice["options"]}} Reading */
/** @typedef {{option: string, meaning: string, readings: Reading[], finding: string}} Question */

/**
 * @typedef {object} Rule
 * @property {number} number
 * @property {string} title
 * @property {Clause[]} clauses
 * @property {{caption: string, svg: string}[]} diagrams
 * @property {Question[]} questions
 * @property {string[]} unoffered
 */

/**
 * @typedef {object} Book
 * @property {string} title
 * @property {string} edition
 * @property {string[]} start
 * @property {{title: string, rules: Rule[]}[]} chapters
 * @property {string[]} history
 * @property {string[]} lost
 * @property {string} source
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
  return checkbox("Show the evidence", "What is history, and what is ours", shown, (on) => {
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
  const clauses = rule.clauses.map(({ text, mark, why }) =>
    h(
      "span",
      { class: `clause ${mark}` },
      `${text} `,
      h("span", { class: "evidence grounds" }, badge(reader.book, mark), ` ${why} `),
    ),
  );
  const unoffered = rule.unoffered.length > 0 && [
    h("p", { class: "asks" }, "Possible too, but not yet playable here"),
    h(
      "ul",
      { class: "unoffered" },
      rule.unoffered.map((text) => h("li", {}, text)),
    ),
  ];
  const questions = rule.questions.map((asked) => question(asked, reader));
  return [
    h("p", {}, clauses),
    rule.diagrams.length > 0 && h("div", { class: "diagrams" }, rule.diagrams.map(diagram)),
    (questions.length > 0 || unoffered) &&
      h("div", { class: "evidence readings" }, questions, unoffered),
  ];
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
  return h("figure", {}, h("img", { src, alt: "Diagram" }), h("figcaption", {}, caption));
}

/**
 * @param {Question} asked
 * @param {Reader} reader
 */
function question({ option, meaning, readings, finding }, reader) {
  const { book, choice, turnTo } = reader;
  const items = readings.map((reading) => {
    const name = `${option}=${reading.value}`;
    const { board, ...others } = reading.options;
    const next =
      board === "custom"
        ? { ...choice, options: others }
        : { ...choice, options: reading.options, board: undefined };
    const read = h(
      "button",
      { type: "button", class: "small", "data-key": name, onclick: () => turnTo?.(next) },
      reading.chosen ? "✓ In use" : "Read it",
      h("span", { class: "unseen" }, `: ${name}`),
    );
    read.ariaPressed = String(reading.chosen);
    const play = h(
      "a",
      { class: "button small", href: addressOf("new", next), target: !turnTo && "_blank" },
      "Play it",
      h("span", { class: "unseen" }, `: ${name}`),
    );
    return h(
      "li",
      { class: reading.chosen && "chosen" },
      h("span", {}, badge(book, reading.mark), ` ${reading.meaning} `, h("code", {}, name)),
      h("span", { class: "row" }, turnTo ? read : reading.chosen && "✓ In use", play),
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
        h("b", {}, "In simulation: "),
        finding,
        h("small", {}, book.caution),
      ),
  );
}
