/** Parts of the rulebook in a dialog, so that the game stays where it is. */

import { addressOf } from "../choice.js";
import { messageOf, openDialog, toast } from "../dialog.js";
import { fill, h, useStyle } from "../dom.js";
import { t } from "../words.js";
import { bookFor, evidenceSwitch, ruleBody, startSteps } from "./book.js";

/** @import {Choice} from "../choice.js" */

/**
 * Open the rule behind an event or a refusal.
 * @param {Choice} choice
 * @param {number} number
 */
export function why(choice, number) {
  return consult(choice, (book) => {
    const rules = book.chapters.flatMap((chapter) => chapter.rules);
    const rule = rules.find((other) => other.number === number);
    if (!rule) throw new Error(t("The rulebook has no rule {number}.", { number }));
    const body = h("div", { class: "rule" });
    fill(body, ruleBody(rule, { book, choice }));
    const title = t("Rule {number}: {title}", { number, title: rule.title });
    openDialog(title, evidenceSwitch(body), body, wholeBook(choice));
  });
}

/** @param {Choice} choice */
export function quickStart(choice) {
  return consult(choice, (book) => {
    const title = t("{game} in one minute", { game: book.title });
    openDialog(title, startSteps(book), wholeBook(choice));
  });
}

/**
 * @param {Choice} choice
 * @param {(book: import("./book.js").Book) => void} read
 */
async function consult(choice, read) {
  try {
    const [book] = await Promise.all([bookFor(choice), useStyle("rulebook/rulebook")]);
    read(book);
  } catch (error) {
    toast(messageOf(error));
  }
}

/** @param {Choice} choice */
function wholeBook(choice) {
  const link = h("a", { href: addressOf("rules", choice), target: "_blank" }, t("All the rules"));
  return h("p", {}, link, " ", h("span", { class: "faint" }, t("(in a new tab)")));
}
