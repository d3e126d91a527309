/** A game's whole rulebook, for the players, options and board in the address. */

import { gameNamed } from "../catalogue.js";
import { addressOf, choiceOf } from "../choice.js";
import { messageOf, toast } from "../dialog.js";
import { button, fill, h, refill, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { offerKit } from "../printing.js";
import { rewriteAddress, setTitle } from "../router.js";
import { t } from "../words.js";
import { badge, bookFor, evidenceSwitch, findingsAddress, ruleBody, startSteps } from "./book.js";
import { showPicker } from "./picker.js";
import { waysToPlay } from "./ways.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */
/** @import {Book, Lead, Reader} from "./book.js" */

const LEADS = t("What to look up");
const PICKER = {
  title: t("The rules"),
  lead: t(
    "Each book starts you playing in a minute, and can show which rules are history and which are ours.",
  ),
  view: "rules",
  part: "rulebook",
};

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const { root, parts, signal } = visit;
  if (!parts[0]) return showPicker(root, PICKER);
  if (parts[0] === "findings") return (await import("./findings.js")).show(visit);
  const [game] = await Promise.all([gameNamed(parts[0]), useStyle("rulebook/rulebook")]);
  if (signal.aborted) return;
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
    rewriteAddress(addressOf("rules", choice));
  }

  /** @param {Choice} choice */
  function turnTo(choice) {
    open(choice).catch((error) => toast(messageOf(error)));
  }

  setTitle(t("Rules"), game.title);
  const waiting = t("Drawing the diagrams. The first time, that takes a moment…");
  fill(root, h("p", { class: "narrow centred faint waiting" }, waiting));
  await open(wanted);
  if (signal.aborted) return;
  fill(root, page);
  // The place belongs to this entry of the history: Back finds it, and a new visit begins on top.
  scrollTo(0, history.state?.top ?? 0);
  page.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a"))
      history.replaceState({ top: scrollY }, "");
  });
}

/** @param {Book} book */
function cover(book) {
  return h(
    "header",
    { class: "stack centred" },
    h("p", { class: "kicker" }, t("How to play")),
    h("h1", { class: "ruled" }, book.title),
    h("p", { class: "faint" }, book.edition),
    book.cautions.map((caution) => h("p", { class: "notice" }, caution)),
  );
}

/**
 * @param {Game} game
 * @param {Required<Reader>} reader
 * @param {HTMLElement} evidence
 */
function sidebar(game, { book, choice, turnTo }, evidence) {
  const titles = [t("In one minute"), ...book.chapters.map(({ title }) => title), t("History")];
  if (book.leads.length) titles.push(LEADS);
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
  const guide = h("a", { class: "button", href: `#/guide/${game.id}` }, t("Guided first game"));
  return h(
    "div",
    { class: "sidebar stack" },
    h("div", { class: "ways" }, waysToPlay(game, choice, turnTo)),
    evidence,
    h(
      "div",
      { class: "uses" },
      h("a", { class: "button primary", href: addressOf("new", choice) }, icon("play"), t("Play")),
      game.parts.includes("guide") && guide,
      button([icon("print"), t("Print rules")], () => print()),
      game.parts.includes("kit") &&
        button([icon("download"), t("Paper kit")], () => offerKit(choice)),
    ),
    h("nav", { "aria-label": t("Contents") }, h("ul", {}, contents)),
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
    h("ul", { class: "evidence key", "aria-label": t("What the marks mean") }, key),
    chapter(t("In one minute"), startSteps(book)),
    chapters,
    chapter(
      t("History"),
      book.history.map((paragraph) => h("p", {}, paragraph)),
      h("h3", {}, t("What we have not seen")),
      h(
        "ul",
        {},
        book.lost.map((loss) => h("li", {}, loss)),
      ),
      h(
        "p",
        { class: "faint" },
        t("Source: {source}", { source: book.source }),
        " ",
        outsideLink(book.source_url),
      ),
      h(
        "p",
        { class: "on-screen" },
        h("a", { href: findingsAddress(book.game) }, t("See how the readings play")),
      ),
    ),
    book.leads.length > 0 && chapter(LEADS, book.leads.map(lead)),
  );
}

/** @param {Lead} unseen */
function lead({ source, where, url, points }) {
  const items = points.map(({ look_for, settles }) =>
    h("li", {}, look_for, h("span", { class: "faint settles" }, settles)),
  );
  return h(
    "section",
    { class: "rule lead" },
    h("h3", {}, source),
    h("p", {}, `${where} `, outsideLink(url)),
    h("ul", {}, items),
  );
}

/**
 * It shows its address, which then serves on paper too.
 * @param {string} url
 */
function outsideLink(url) {
  return url && h("a", { class: "outside", href: url, target: "_blank", rel: "noreferrer" }, url);
}

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} content
 */
function chapter(title, ...content) {
  const heading = h("h2", { class: "ruled", tabindex: -1 }, title);
  return h("section", { class: "chapter" }, heading, ...content);
}
