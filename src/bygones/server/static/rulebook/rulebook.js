/** A game's whole rulebook, for the players, options and board in the address. */

import { gameNamed } from "../catalogue.js";
import { addressOf, choiceOf } from "../choice.js";
import { messageOf, toast } from "../dialog.js";
import { button, fill, h, refill, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { offerKit } from "../printing.js";
import { setTitle } from "../router.js";
import { badge, bookFor, evidenceSwitch, ruleBody, startSteps } from "./book.js";
import { showPicker } from "./picker.js";
import { waysToPlay } from "./ways.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */
/** @import {Book, Reader} from "./book.js" */

const PICKER = {
  title: "The rules",
  lead: "Each book starts you playing in a minute, and can show which rules are history and which are ours.",
  view: "rules",
  part: "rulebook",
};

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const { root, parts, signal } = visit;
  if (!parts[0]) return showPicker(root, PICKER);
  const [game] = await Promise.all([gameNamed(parts[0]), useStyle("rulebook/rulebook")]);
  const page = h("div", { class: "page rulebook" });
  const evidence = evidenceSwitch(page);
  let wanted = choiceOf(visit);

  /** @param {Choice} choice */
  async function open(choice) {
    wanted = choice;
    const book = await bookFor(choice);
    if (signal.aborted || wanted !== choice) return;
    const reader = { book, choice, turnTo };
    const before = document.activeElement?.getBoundingClientRect().top ?? 0;
    refill(page, cover(book), sidebar(game, reader, evidence), text(reader));
    // The text above has changed length, so bring the control that was used back under the hand.
    scrollBy(0, (document.activeElement?.getBoundingClientRect().top ?? 0) - before);
    history.replaceState(null, "", addressOf("rules", choice));
  }

  /** @param {Choice} choice */
  function turnTo(choice) {
    open(choice).catch((error) => toast(messageOf(error)));
  }

  setTitle("Rules", game.title);
  const waiting = "Drawing the diagrams. The first time, the game has to compile…";
  fill(root, h("p", { class: "narrow centred faint waiting" }, waiting));
  await open(wanted);
  fill(root, page);
}

/** @param {Book} book */
function cover(book) {
  return h(
    "header",
    { class: "stack centred" },
    h("p", { class: "kicker" }, "How to play"),
    h("h1", { class: "ruled" }, book.title),
    h("p", { class: "faint" }, book.edition),
  );
}

/**
 * @param {Game} game
 * @param {Required<Reader>} reader
 * @param {HTMLElement} evidence
 */
function sidebar(game, { book, choice, turnTo }, evidence) {
  const titles = ["In one minute", ...book.chapters.map(({ title }) => title), "History"];
  const jump = (/** @type {number} */ n) => {
    const heading = /** @type {HTMLElement} */ (document.querySelectorAll(".rulebook h2")[n]);
    heading.scrollIntoView();
    heading.focus();
  };
  const contents = titles.map((title, n) =>
    h(
      "li",
      {},
      button(title, () => jump(n), { class: "link" }),
    ),
  );
  const guide = h("a", { class: "button", href: `#/guide/${game.id}` }, "Guided first game");
  return h(
    "div",
    { class: "sidebar stack" },
    h("div", { class: "ways" }, waysToPlay(game, choice, turnTo)),
    evidence,
    h(
      "div",
      { class: "uses" },
      h("a", { class: "button primary", href: addressOf("new", choice) }, icon("play"), "Play"),
      game.parts.includes("guide") && guide,
      button([icon("print"), "Print rules"], () => print()),
      game.parts.includes("kit") && button("Paper kit", () => offerKit(choice)),
    ),
    h("nav", { "aria-label": "Contents" }, h("ul", {}, contents)),
  );
}

/** @param {Reader} reader */
function text(reader) {
  const { book } = reader;
  const key = Object.entries(book.marks).map(([mark, [, meaning]]) =>
    h("li", {}, badge(book, mark), ` ${meaning}`),
  );
  const chapters = book.chapters.map(({ title, rules }) =>
    chapter(
      title,
      rules.map((rule) =>
        h(
          "section",
          { class: "rule", id: `rule-${rule.number}` },
          h("h3", {}, h("span", { class: "number" }, rule.number), ` ${rule.title}`),
          ruleBody(rule, reader),
        ),
      ),
    ),
  );
  return h(
    "article",
    { class: "card" },
    h("ul", { class: "evidence key", "aria-label": "What the marks mean" }, key),
    chapter("In one minute", startSteps(book)),
    chapters,
    chapter(
      "History",
      book.history.map((paragraph) => h("p", {}, paragraph)),
      h("h3", {}, "What is lost"),
      h(
        "ul",
        {},
        book.lost.map((loss) => h("li", {}, loss)),
      ),
      h("p", { class: "faint" }, `Source: ${book.source}`),
    ),
  );
}

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} content
 */
function chapter(title, ...content) {
  const heading = h("h2", { class: "ruled", tabindex: -1 }, title);
  return h("section", { class: "chapter" }, heading, ...content);
}
