/** The page that asks which game, before its rules or its workshop. */

import { catalogue, pictureOf } from "../catalogue.js";
import { fill, h, useStyle } from "../dom.js";
import { setTitle } from "../router.js";

/**
 * @param {HTMLElement} root
 * @param {{title: string, lead: string, view: string, part: string}} picker It holds the games
 *   that have `part`, each with a link to `view`.
 */
export async function showPicker(root, { title, lead, view, part }) {
  const [{ games, variants }] = await Promise.all([catalogue(), useStyle("rulebook/picker")]);
  const cards = [...games, ...variants.filter(({ story }) => story && part === "rulebook")]
    .filter((game) => game.parts.includes(part))
    .map((game) =>
      h(
        "a",
        { class: "card stack", href: `#/${view}/${game.id}` },
        pictureOf(game),
        h("h2", {}, game.title),
      ),
    );
  setTitle(title);
  fill(
    root,
    h(
      "div",
      { class: "page stack centred bookshelf" },
      h("h1", { class: "ruled" }, title),
      h("p", {}, lead),
      h("div", { class: "games" }, cards),
    ),
  );
}
