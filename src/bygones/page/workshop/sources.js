/** Ways to begin a board: blank, from a shipped one, from a file or from a seed. */

import { request } from "../api.js";
import { messageOf } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { field } from "../inputs.js";
import { t } from "../words.js";
import { shelve } from "./carrying.js";

/** @import {Draft, Form} from "./draft.js" */

/**
 * @param {string} game
 * @param {{form: Form, boards: Draft[]}} workshop
 * @param {(draft: Draft) => unknown} begin
 * @param {(boards: import("./shelf.js").Shelved[]) => unknown} opened
 */
export function sources(game, { form, boards }, begin, opened) {
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {() => Promise<unknown>} work */
  async function attempt(work, name = "") {
    fill(problem);
    await work().catch((error) => fill(problem, name && `${name}: `, messageOf(error)));
  }

  const file = h("input", { type: "file", hidden: true, "aria-label": t("Board file") });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (chosen) await attempt(async () => opened(await shelve(chosen)), chosen.name);
    file.value = "";
  });

  const seed = h("input", { inputmode: "numeric", placeholder: t("any"), size: 6 });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const chosen = seed.value.trim() || String(Math.floor(Math.random() * 1e6));
    attempt(async () => begin((await request("workshop/shuffle", { game, seed: chosen })).draft));
  }

  return h(
    "section",
    { class: "card stack sources" },
    h("h2", {}, t("Begin a new board")),
    h(
      "div",
      { class: "row" },
      button(t("Blank"), () => begin({ name: t("New board"), ...structuredClone(form.blank) })),
      boards.map((draft) => button(draft.name, () => begin(copyOf(draft)))),
      button([icon("open"), t("Open a file")], () => file.click()),
      file,
    ),
    form.shuffle &&
      h("form", { class: "row", onsubmit }, field(t("Seed"), seed), h("button", {}, form.shuffle)),
    problem,
  );
}

/**
 * Under a name of its own, so that it is never taken for the shipped board.
 * @param {Draft} shipped
 */
export function copyOf(shipped) {
  return { ...structuredClone(shipped), name: t("My {board}", { board: shipped.name }) };
}
