/** The workshop: edit a board beside its picture, try it, then play, print or download it. */

import { request } from "../api.js";
import { gameNamed } from "../catalogue.js";
import { addressOf, choiceOf } from "../choice.js";
import { messageOf } from "../dialog.js";
import { button, download, fill, h, refill, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { recall, remember } from "../memory.js";
import { offerKit } from "../printing.js";
import { go, setTitle } from "../router.js";
import { showShelf } from "../rulebook/shelf.js";
import { waysToPlay } from "../rulebook/ways.js";
import { BoardForm } from "./controls.js";
import { listAt, painted, put, valueAt } from "./draft.js";
import { Picture } from "./picture.js";
import { sources } from "./sources.js";
import { runTrial } from "./trial.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */
/** @import {Draft, Form, Mistake} from "./draft.js" */
/** @typedef {{draft?: Draft, before?: Draft, players?: number, options?: Choice["options"]}} Saved */

const TYPING_PAUSE = 200;
const SHELF = {
  title: "The workshop",
  lead: "The printed boards are lost, and ours are reconstructions. Copy out one that you have found, or invent your own. Then play it or print it.",
  view: "workshop",
  part: "workshop",
};

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const { root, parts, signal } = visit;
  if (!parts[0]) return showShelf(root, SHELF);
  const game = await gameNamed(parts[0]);
  const { board, players, options } = choiceOf(visit);
  if (board) {
    const opened = await request("workshop/open", new Blob([board]));
    replaceDraft(opened.game, opened.draft);
    save(opened.game, { players, options });
    return go(`#/workshop/${opened.game}`, { replace: true });
  }
  const [plans] = await Promise.all([
    request(`games/${game.id}/workshop`),
    useStyle("workshop/workshop"),
  ]);
  setTitle("Workshop", game.title);
  fill(root, new Bench(game, plans, signal).element);
}

/**
 * @param {string} game
 * @returns {Saved}
 */
function saved(game) {
  return recall(`workshop.${game}`, {});
}

/**
 * @param {string} game
 * @param {Saved} changes
 */
function save(game, changes) {
  remember(`workshop.${game}`, { ...saved(game), ...changes });
}

/**
 * Start on another draft, keeping the last so that it can be brought back.
 * @param {string} game
 * @param {Draft} draft
 */
function replaceDraft(game, draft) {
  save(game, { draft, before: saved(game).draft });
}

class Bench {
  #verdict = h("div", { class: "verdict", role: "status" });
  #ways = h("div", { class: "ways" });
  #undo = button([icon("undo"), "Undo"], () => this.#take(saved(this.game.id).before));
  #actions = [
    this.#action([icon("play"), "Play"], (choice) => go(addressOf("new", choice)), "primary"),
    this.#action([icon("chart"), "Quick trial"], runTrial),
    this.#action([icon("print"), "Print"], offerKit),
    this.#action([icon("download"), "Download"], (choice) => this.#download(choice)),
  ];
  #timer = 0;
  #edits = 0;

  /**
   * @param {Game} game
   * @param {{form: Form, boards: Draft[]}} plans
   * @param {AbortSignal} signal
   */
  constructor(game, plans, signal) {
    const { form, boards } = plans;
    const {
      players = game.players[0],
      options,
      draft = structuredClone(boards[0]),
    } = saved(game.id);
    const usual = game.presets[players].find((preset) => preset.id === form.preset)?.options;
    this.game = game;
    /** @type {Choice} Any `board` will do here, to show that it is one's own. */
    this.choice = { game: game.id, players, options: options ?? usual ?? {}, board: "draft" };
    this.form = new BoardForm(form.sections, () => this.#changed(TYPING_PAUSE));
    const listings = form.sections.flatMap(({ controls }) =>
      controls.filter((control) => control.kind === "listing"),
    );
    this.picture = new Picture(listings, ({ path, blank }, brush, place) => {
      const next = structuredClone(this.form.draft);
      put(next, path, painted(listAt(next, path), blank, brush, place));
      this.#take(next);
    });
    const start = sources(game.id, plans, (opened) => this.#open(opened), this.#undo);
    this.element = h(
      "div",
      { class: "page workshop" },
      h(
        "header",
        { class: "stack centred" },
        h("p", { class: "kicker" }, "The workshop"),
        h("h1", { class: "ruled" }, game.title),
        h("p", { class: "faint" }, "Your draft is kept in this browser as you work."),
      ),
      h("div", { class: "stack editing" }, start, this.form.element),
      h(
        "div",
        { class: "stack showing" },
        this.picture.element,
        h(
          "section",
          { class: "card stack", "aria-label": "Use this board" },
          this.#verdict,
          this.#ways,
          h("div", { class: "row uses" }, this.#actions),
        ),
      ),
    );
    this.form.element.addEventListener("focusin", () => this.#followFocus());
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    this.#undo.hidden = !saved(game.id).before;
    this.form.show(draft);
    this.#choose(this.choice);
  }

  /**
   * A button that acts on the draft as it is now, or else leads to its first mistake.
   * @param {import("../dom.js").Child} label
   * @param {(choice: Choice) => unknown} act
   */
  #action(label, act, kind = "") {
    const onclick = async () => {
      const board = await this.#check();
      if (board) act({ ...this.choice, board });
      else this.#verdict.querySelector("button")?.click();
    };
    return button(label, onclick, { class: kind });
  }

  /** @param {import("./sources.js").Opened} opened */
  #open({ game, draft }) {
    if (game === this.game.id) return this.#take(draft);
    replaceDraft(game, draft);
    go(`#/workshop/${game}`);
  }

  #take(draft = this.form.draft) {
    replaceDraft(this.game.id, draft);
    this.#undo.hidden = false;
    this.form.show(draft);
    this.#changed();
  }

  /** @param {Choice} choice */
  #choose(choice) {
    this.choice = choice;
    refill(
      this.#ways,
      waysToPlay(this.game, choice, (next) => this.#choose(next)),
    );
    this.#changed();
  }

  #changed(pause = 0) {
    const { players, options } = this.choice;
    save(this.game.id, { draft: this.form.draft, players, options });
    this.#edits += 1;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), pause);
  }

  /** @returns {Promise<string | undefined>} The board's file, unless the draft has mistakes. */
  async #check() {
    clearTimeout(this.#timer);
    const edits = this.#edits;
    const { game, players, options: rules } = this.choice;
    const { kept: _, ...draft } = this.form.draft;
    const asked = request("workshop/check", { game, players, rules, draft });
    const { board, mistakes, panels, places } = await asked.catch((error) => ({
      mistakes: [{ message: messageOf(error), field: [] }],
      panels: [],
    }));
    if (edits !== this.#edits) return undefined;
    this.picture.show(panels, places);
    this.#followFocus();
    this.#judge(mistakes);
    return board;
  }

  /** @param {Mistake[]} mistakes */
  #judge(mistakes) {
    this.form.mark(mistakes);
    for (const action of this.#actions) action.ariaDisabled = mistakes.length ? "true" : null;
    const items = mistakes.map(({ message, field }) => {
      const goThere = () => this.form.controlAt(field)?.focus();
      return h("li", {}, field.length ? button(message, goThere, { class: "link" }) : message);
    });
    const heading = items.length === 1 ? "One thing to fix" : `${items.length} things to fix`;
    const verdict = items.length
      ? h("div", { class: "problem" }, h("b", {}, heading), h("ul", {}, items))
      : h("p", { class: "ready" }, "✓ This board is ready to play.");
    // A live region reads out whatever is put in it, even if the words are the same.
    const news = JSON.stringify(mistakes);
    if (news !== this.#verdict.dataset.news) fill(this.#verdict, verdict);
    this.#verdict.dataset.news = news;
  }

  /** Show in the picture the entry of a list that is being edited. */
  #followFocus() {
    const path = document.activeElement?.getAttribute("data-key")?.split("/") ?? [];
    this.picture.pointOut(valueAt(this.form.draft, path.slice(0, -1)));
  }

  /** @param {Choice} choice */
  #download({ board = "" }) {
    const words = String(this.form.draft.name ?? "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["board"];
    download(
      `${words.join("-").toLowerCase()}.toml`,
      new Blob([board], { type: "application/toml" }),
    );
  }
}
