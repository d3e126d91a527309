/** The front page: the games, and those that this browser is playing. */

import { catalogue, isOnline, pictureOf } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { button, fill, h, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { borrow } from "../keyring.js";
import { listing } from "../words.js";
import { openRecord } from "./opening.js";
import { YourGames } from "./yours.js";

/** @param {import("../router.js").Visit} visit */
export async function show({ root, signal }) {
  borrow(null);
  const loading = Promise.all([catalogue(), useStyle("home/home")]);
  const alerts = (await isOnline()) ? await import("../online/alerts.js") : null;
  const yours = new YourGames(signal, alerts);
  const [[{ games }]] = await Promise.all([loading, yours.refresh()]);
  const ways = ["on one device", "against a bot", ...(alerts ? ["with friends by link"] : [])];
  const masthead = h(
    "div",
    { class: "masthead" },
    h("p", { class: "kicker ruled" }, "For the whole family"),
    h("h1", {}, "Forgotten games, back on the table"),
    h("p", {}, `Play ${listing(ways, "disjunction")}. No account needed.`),
  );
  const colophon = h(
    "div",
    { class: "colophon stack centred" },
    h(
      "div",
      { class: "row" },
      button([icon("open"), "Open a game record"], openRecord),
      button([icon("chart"), "Analysis board"], () => chooseAnalysis(games)),
    ),
    h(
      "p",
      { class: "faint" },
      "We have not seen the printed boards, so these are reconstructions. ",
      h("a", { href: "#/rules" }, "The rulebooks"),
      " show what is history and what is ours.",
    ),
  );
  const shelf = h("div", { class: "shelf" }, games.map(gameCard));
  fill(root, h("div", { class: "page home" }, masthead, yours.element, shelf, colophon));
}

/** @param {import("../catalogue.js").Game[]} games */
function chooseAnalysis(games) {
  openDialog(
    "Analysis board",
    h("p", {}, "Play every side, set up a position and see the computer's best lines."),
    games.map(({ id, title, players }) =>
      h("a", { class: "button", href: `#/analysis/${id}?players=${players[0]}` }, title),
    ),
  );
}

/** @param {import("../catalogue.js").Game} game */
function gameCard(game) {
  const { id, title, year, story, players, parts } = game;
  const play = `#/new/${id}`;
  const picture = pictureOf(game);
  /** @type {(part: string, view: string, label: string, more?: string) => HTMLElement | false} */
  const link = (part, view, label, more = "") =>
    parts.includes(part) &&
    h(
      "a",
      { href: `#/${view}/${id}`, "aria-label": `${label}${more}: ${title}` },
      label,
      more && h("span", { class: "long" }, more),
    );
  return h(
    "article",
    { class: "game-card" },
    h("h2", {}, title),
    h("p", { class: "kicker" }, `${year} · ${listing(players, "disjunction")} players`),
    picture && h("a", { class: "cover", href: play, tabindex: -1, "aria-hidden": "true" }, picture),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: play, "aria-label": `Play ${title}` }, "Play"),
      link("guide", "guide", "Learn", " by playing"),
      link("rulebook", "rules", "Rules"),
    ),
    h("p", { class: "story" }, story),
  );
}
