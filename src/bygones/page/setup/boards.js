/** The board to play on: one of ours, one from the workshop's shelf, or one that came by link. */

import { send, setupOf } from "../api.js";
import { addressOf } from "../choice.js";
import { messageOf } from "../dialog.js";
import { fill, h, refill } from "../dom.js";
import { group, radio, tick } from "../inputs.js";
import { ago, capital, t } from "../words.js";
import { boardsOf, fileOf, nameIn } from "../workshop/shelf.js";
import { settingOf } from "./rules.js";

/** @import {Game, Option} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */

export class Boards {
  element = h("div", { class: "boards" });
  #problem = h("p", { class: "problem", role: "alert" });
  #picture = h("img");
  #pictured = "";
  /** @type {{id: string, name: string, changed: number, file?: string}[]} */
  #own;

  /**
   * @param {Game} game
   * @param {Option} option
   * @param {Choice} choice
   * @param {(changes: Partial<Choice>) => void} change
   */
  constructor(game, option, choice, change) {
    this.game = game;
    this.option = option;
    this.choice = choice;
    this.change = change;
    this.#own = boardsOf(game.id);
    if (choice.board) this.#list(choice.board);
  }

  show() {
    const { game, option, choice } = this;
    const ours = option.choices.map(({ value, meaning }) => {
      const chosen = !choice.board && settingOf(option, choice.options) === value;
      const choose = () =>
        this.#choose({ board: undefined, options: { ...choice.options, board: value } });
      return tick(radio("board", String(value), chosen, choose), capital(meaning), "");
    });
    const inUse = choice.board && this.#own.find(({ file }) => file === choice.board);
    const own = this.#own.map((entry) => {
      const input = radio("board", `own ${entry.id}`, entry === inUse, () => this.#take(entry));
      const note = entry.id
        ? t("Your board, changed {when}", { when: ago(entry.changed) })
        : t("Your board");
      return tick(input, entry.name, note);
    });
    const workshop = h("a", { href: addressOf("workshop", choice) }, t("Make or open a board"));
    const list = h("div", {}, own, ours, game.parts.includes("workshop") && workshop);
    const picture = choice.board && game.parts.includes("drawing") && this.#draw(choice.board);
    refill(
      this.element,
      group(t("Board"), h("div", { class: "row" }, list, picture), this.#problem),
    );
  }

  /**
   * List the board in the address, unless it turns out to be on the shelf.
   * @param {string} file
   */
  async #list(file) {
    const given = { id: "", name: nameIn(file), changed: 0, file };
    const namesakes = this.#own.filter(({ name }) => name === given.name);
    this.#own.unshift(given);
    for (const entry of namesakes) entry.file = await fileOf(entry.id).catch(() => undefined);
    if (!namesakes.some((entry) => entry.file === file)) return;
    this.#own.shift();
    this.show();
  }

  /** @param {{id: string, file?: string}} entry */
  async #take(entry) {
    try {
      entry.file ??= await fileOf(entry.id);
      this.#choose({ board: entry.file });
    } catch (error) {
      fill(this.#problem, messageOf(error));
      this.show();
    }
  }

  /** @param {Partial<Choice>} changes */
  #choose(changes) {
    fill(this.#problem);
    this.change(changes);
  }

  /** @param {string} board */
  #draw(board) {
    const [picture, key] = [this.#picture, `${this.choice.players} ${board}`];
    if (key === this.#pictured) return picture;
    this.#pictured = key;
    picture.hidden = true;
    const drawn = send("picture", setupOf(this.choice)).then(async (response) => {
      const blob = await response.blob();
      if (key !== this.#pictured) return;
      URL.revokeObjectURL(picture.src);
      Object.assign(picture, { src: URL.createObjectURL(blob), alt: nameIn(board), hidden: false });
    });
    // The form says what is wrong with the set-up. The next change of it asks again.
    drawn.catch(() => {
      this.#pictured = "";
    });
    return picture;
  }
}
