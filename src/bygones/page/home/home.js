/** The front page: the games, and those that this browser is playing. */

import { catalogue, isOnline, pictureOf } from "../catalogue.js";
import { addressOf, usualChoice } from "../choice.js";
import { messageOf, openDialog, toast } from "../dialog.js";
import { button, fill, h, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { borrow } from "../keyring.js";
import { chooseLanguage } from "../languages.js";
import { language, t } from "../words.js";
import { waysIn } from "./ways_in.js";
import { YourGames } from "./yours.js";

/** @import {Game} from "../catalogue.js" */

/** The page waits so many milliseconds for "Your games", which would push the rest down. */
const PATIENCE = 700;

/** @param {import("../router.js").Visit} visit */
export async function show({ root, signal }) {
  borrow(null);
  const yours = new YourGames(signal);
  const [{ games, variants }, online] = await Promise.all([
    catalogue(),
    isOnline(),
    useStyle("home/home"),
    Promise.race([yours.refresh(), new Promise((done) => setTimeout(done, PATIENCE))]),
  ]);
  const masthead = h(
    "div",
    { class: "masthead" },
    h("p", { class: "kicker ruled" }, t("For the whole family")),
    h("h1", {}, t("Forgotten games, back on the table")),
    h("p", {}, t("Play a bot or your friends. No sign-up.")),
  );
  const classics = variants.filter(({ story }) => story);
  const shelf = h(
    "div",
    { class: "shelf" },
    games.map((game) => gameCard(game)),
    classics.map((game) => gameCard(game, true)),
  );
  const below = colophon([...games, ...classics]);
  fill(root, h("div", { class: "page home" }, masthead, yours.element, shelf, below));
  if (online) yours.alertBy(await import("../online/alerts.js").catch(() => null));
}

/**
 * @param {Game} game
 * @param {boolean} [classic] It was never forgotten, and has no year.
 */
function gameCard(game, classic) {
  const { id, title, year, story, players, parts } = game;
  const picture = pictureOf(game);
  /** @type {(view: string, label: string) => HTMLElement} */
  const link = (view, label) =>
    h("a", { href: `#/${view}/${id}`, "aria-label": `${label}: ${title}` }, label);
  const kicker = classic
    ? t("The classic · {counts:or} players", { counts: players })
    : t("{year} · {counts:or} players", { year, counts: players });
  const cover = { class: "cover", href: `#/new/${id}`, tabindex: -1, "aria-hidden": "true" };
  return h(
    "article",
    { class: classic ? "game-card classic" : "game-card" },
    h("h2", {}, title),
    h("p", { class: "kicker" }, kicker),
    picture && h("a", cover, picture),
    h("div", { class: "row ways-in" }, waysIn(title, usualChoice(id, players[0]), players)),
    h(
      "div",
      { class: "row links" },
      parts.includes("guide") && link("guide", t("Learn")),
      parts.includes("rulebook") && link("rules", t("Rules")),
      link("new", t("Set up")),
    ),
    h("p", { class: "story" }, story),
  );
}

/** @param {Game[]} games */
function colophon(games) {
  const ladders = games.filter(({ parts }) => parts.includes("ladder"));
  const openRecord = () =>
    import("./opening.js").then(
      (opening) => opening.openRecord(),
      (error) => toast(messageOf(error)),
    );
  return h(
    "div",
    { class: "colophon stack centred" },
    h(
      "div",
      { class: "row" },
      h("a", { class: "button", href: "#/puzzles" }, icon("hint"), t("Puzzles")),
      ladders.length > 0 && button([icon("flag"), t("Ladder")], () => chooseLadder(ladders)),
      button([icon("open"), t("Open a game record")], openRecord),
      button([icon("chart"), t("Analysis board")], () => chooseAnalysis(games)),
      h("a", { class: "button", href: "#/workshop" }, icon("pencil"), t("Make your own board")),
    ),
    h(
      "p",
      { class: "faint" },
      t("We have not seen the printed boards, so we drew our own."),
      " ",
      h("a", { href: "#/rules" }, t("The rulebooks show what is history and what is ours.")),
    ),
    language !== "en" &&
      h(
        "p",
        { class: "faint" },
        button(t("Translated by an AI model. Found a mistake?"), chooseLanguage, { class: "link" }),
      ),
  );
}

/** @param {Game[]} games */
function chooseLadder(games) {
  openDialog(
    t("Ladder"),
    h("p", {}, t("Beat one bot after another, and see how good you are.")),
    games.map(({ id, title }) => h("a", { class: "button", href: `#/ladder/${id}` }, title)),
  );
}

/** @param {Game[]} games */
function chooseAnalysis(games) {
  openDialog(
    t("Analysis board"),
    h("p", {}, t("Play every side, set up a position and see the computer's best moves.")),
    games.map(({ id, title, players }) =>
      h("a", { class: "button", href: addressOf("analysis", usualChoice(id, players[0])) }, title),
    ),
  );
}
