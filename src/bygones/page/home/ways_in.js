/** The buttons that lead from the front page straight into a game. */

import { isOnline } from "../catalogue.js";
import { addressOf } from "../choice.js";
import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { playerCounts } from "../inputs.js";
import { GENTLE_BOT, startButton } from "../starting.js";
import { t } from "../words.js";

/** @import {Choice} from "../choice.js" */

/**
 * @param {string} title
 * @param {Choice} choice
 * @param {number[]} counts How many can play it.
 */
export function waysIn(title, choice, counts) {
  const play = { class: "primary", "aria-label": t("Play {title}", { title }) };
  const together = { "aria-label": t("With friends: {title}", { title }) };
  return [
    startButton(t("Play"), choice, GENTLE_BOT, play),
    button(t("With friends"), () => withFriends(title, { ...choice }, counts), together),
  ];
}

/**
 * @param {string} title
 * @param {Choice} choice
 * @param {number[]} counts
 */
async function withFriends(title, choice, counts) {
  const online = await isOnline();
  if (document.querySelector("dialog")) return;
  const setUp = h("a", { href: addressOf("new", choice) }, t("Names, bots and other ways to play"));
  /** @param {number} players */
  const recount = (players) => {
    choice.players = players;
    setUp.href = addressOf("new", choice);
  };
  /** @type {(kind: string, sign: import("../icons.js").IconName, label: string, note: string) => HTMLElement} */
  const way = (kind, sign, label, note) => {
    const words = h("span", {}, h("strong", {}, label), " ", h("small", {}, note));
    return startButton([icon(sign), words], choice, { kind }, { class: "way-in" });
  };
  openDialog(
    title,
    counts.length > 1 && playerCounts(counts, choice.players, recount),
    way("here", "people", t("On this device"), t("Take turns on one screen.")),
    online && way("link", "link", t("By link"), t("Everyone plays on their own phone.")),
    h("p", { class: "centred" }, setUp),
  );
}
