/** The ways to a puzzle: the list of sets, the daily one, a run, and a player's own mistakes. */

import { studyOf } from "../analysis/address.js";
import { request, setupOf } from "../api.js";
import { fill, h, useStyle } from "../dom.js";
import { go, rewriteAddress, setTitle } from "../router.js";
import { t } from "../words.js";
import { daily, next, note, progressOf } from "./progress.js";
import { solve } from "./solving.js";

/** @import {Visit} from "../router.js" */

/** @param {Visit} visit `#/puzzles`, or `#/puzzles/GAME` with `/daily`, `/NUMBER` or `?mistakes=…`. */
export function show(visit) {
  setTitle(t("Puzzles"));
  if (!visit.parts[0]) return showSets(visit);
  return visit.query.has("mistakes") ? showMistake(visit) : showShipped(visit);
}

/** @param {Visit} visit */
async function showSets({ root }) {
  /** @type {[import("../protocol.js").PuzzleSets, unknown]} */
  const [{ sets }] = await Promise.all([request("puzzles"), useStyle("puzzles/puzzles")]);
  const cards = sets.map(({ id, title }) => {
    const { level, solved } = progressOf(id);
    const record = t("Level {level} of 5 · {solved} solved", { level: Math.round(level), solved });
    return h(
      "section",
      { class: "card stack" },
      h("h2", {}, title, " ", h("small", { class: "faint" }, record)),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button primary", href: `#/puzzles/${id}/daily` }, t("Today's puzzle")),
        h("a", { class: "button", href: `#/puzzles/${id}` }, t("At your level")),
      ),
    );
  });
  fill(root, h("div", { class: "narrow stack puzzle-sets" }, h("h1", {}, t("Puzzles")), cards));
}

/** @param {Visit} visit */
async function showShipped(visit) {
  const [name, which] = visit.parts;
  /** @type {import("../protocol.js").Puzzles} */
  const { id, game, title, puzzles } = await request(`puzzles/${name}`);
  const isDaily = which === "daily";
  const index = isDaily ? daily(puzzles) : which ? +which - 1 : next(puzzles, progressOf(id));
  if (!puzzles[index]) throw new Error(t("There is no such puzzle."));
  if (!which && !visit.signal.aborted) rewriteAddress(`#/puzzles/${id}/${index + 1}`);
  const { difficulty, ...puzzle } = puzzles[index];
  await solve(visit, {
    title,
    name: isDaily ? t("Today's puzzle") : t("Puzzle {number}", { number: index + 1 }),
    difficulty,
    puzzle: { game, ...puzzle },
    judged: (success) => note(id, index, success),
    onward: () => go(`#/puzzles/${id}/${next(puzzles, progressOf(id), index) + 1}`, REPLACE),
    leave: () => go("#/puzzles"),
  });
}

const REPLACE = { replace: true };

/** @param {Visit} visit `mistakes` has pairs: how many of `moves` lead to one, and the better move. */
function showMistake(visit) {
  const query = new URLSearchParams(visit.query);
  const mistakes = String(query.get("mistakes")).split(" ");
  const number = Number(visit.parts[1]) || 1;
  const count = mistakes.length / 2;
  const [length, better] = mistakes.slice(2 * number - 2);
  if (!better) throw new Error(t("There is no such puzzle."));
  query.delete("mistakes");
  const { choice, tokens } = studyOf({ ...visit, query });
  const onward = () => go(`#/puzzles/${choice.game}/${number + 1}?${visit.query}`, REPLACE);
  return solve(visit, {
    title: t("Your mistakes"),
    name: t("{number} of {count}", { number, count }),
    puzzle: { ...setupOf(choice), tokens: tokens.slice(0, Number(length)), answer: [better] },
    onward: number < count ? onward : undefined,
    leave: () => (history.length > 1 ? history.back() : go("#/")),
  });
}
