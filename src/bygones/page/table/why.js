/** The way from anything that happens at a table to the rule behind it. */

import { messageOf, toast } from "../dialog.js";
import { button } from "../dom.js";
import { t } from "../words.js";

/** @import {Choice} from "../choice.js" */

/**
 * @param {Choice} choice
 * @param {number | null | undefined} rule
 */
export function whyButton(choice, rule) {
  if (!rule) return null;
  const open = () => consult((book) => book.why(choice, rule));
  return button(t("why?"), open, {
    class: "link why",
    "aria-label": t("why? Rule {rule}", { rule }),
  });
}

/** @param {Choice} choice */
export function howToPlay(choice) {
  return consult((book) => book.quickStart(choice));
}

/** @param {(book: typeof import("../rulebook/why.js")) => unknown} question */
async function consult(question) {
  try {
    await question(await import("../rulebook/why.js"));
  } catch (error) {
    toast(messageOf(error));
  }
}
