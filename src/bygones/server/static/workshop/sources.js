/** Ways to get a whole draft at once: from a shipped board, a file or a seed. */

import { request } from "../api.js";
import { messageOf } from "../dialog.js";
import { button, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { field } from "../inputs.js";

/** @import {Draft, Form} from "./draft.js" */
/** @typedef {{game: string, draft: Draft}} Opened */

/**
 * @param {string} game
 * @param {{form: Form, boards: Draft[]}} workshop
 * @param {(opened: Opened) => unknown} take
 * @param {HTMLElement} undo
 */
export function sources(game, { form, boards }, take, undo) {
  const problem = h("p", { class: "problem", role: "alert" });

  /**
   * @param {string} path
   * @param {object} body
   */
  async function fetchDraft(path, body, name = "") {
    fill(problem);
    try {
      take(await request(path, body));
    } catch (error) {
      fill(problem, name && `${name}: `, messageOf(error));
    }
  }

  const file = h("input", { type: "file", hidden: true, "aria-label": "Board file" });
  file.addEventListener("change", async () => {
    const [chosen] = file.files ?? [];
    if (chosen) await fetchDraft("workshop/open", chosen, chosen.name);
    file.value = "";
  });

  const seed = h("input", { inputmode: "numeric", placeholder: "any", size: 8 });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const chosen = seed.value.trim() || String(Math.floor(Math.random() * 1e6));
    fetchDraft("workshop/shuffle", { game, seed: chosen });
  }

  const shipped = boards.map((draft) =>
    button(draft.name, () => take({ game, draft: structuredClone(draft) })),
  );
  return h(
    "section",
    { class: "card stack sources" },
    h("h2", {}, "Start from"),
    h(
      "div",
      { class: "row" },
      shipped,
      button([icon("open"), "Open a file"], () => file.click()),
      file,
      undo,
    ),
    form.shuffle &&
      h("form", { class: "row", onsubmit }, field("Seed", seed), h("button", {}, form.shuffle)),
    problem,
  );
}
