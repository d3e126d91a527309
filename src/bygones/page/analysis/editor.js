/** The position editor. The game supplies its tools and fields, and says what is impossible. */

import { request, setupOf } from "../api.js";
import { badge } from "../badge.js";
import { Board } from "../board/board.js";
import { BARE } from "../board/drawing.js";
import { gameNamed } from "../catalogue.js";
import { addressOf } from "../choice.js";
import { messageOf, toast } from "../dialog.js";
import { button, fill, h, patch, useStyle } from "../dom.js";
import { field } from "../inputs.js";
import { go, setTitle } from "../router.js";
import { plain } from "../setup/rules.js";
import { addressBar, startingAt, studyAddress, studyOf } from "./address.js";
import { Fields } from "./fields.js";
import { share } from "./menu.js";

/** @import {Choice} from "../choice.js" */
/** @import {Controls, Drawn, Edited, Game, Panel} from "../protocol.js" */

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const { choice } = studyOf(visit);
  const setup = setupOf(startingAt(choice, null));
  /** @type {[Game, Drawn, Edited, unknown]} */
  const [game, { panels, controls }, draft] = await Promise.all([
    gameNamed(choice.game),
    request("analysis/panels", setup),
    request("analysis/edit", { ...setup, text: choice.options.position }),
    useStyle("analysis/editor"),
  ]);
  if (visit.signal.aborted || !controls) return;
  setTitle("Set up a position", game.title);
  fill(visit.root, new Editor(game, choice, panels, controls, draft, visit.signal).element);
}

class Editor {
  #tools = h("div", { class: "palette", role: "group", "aria-label": "Tools" });
  #verdict = h("p", { class: "notice", role: "status" });
  #ways = h("div", { class: "row" });
  #text = h("textarea", { rows: 3, spellcheck: "false", autocapitalize: "none" });
  /** @type {Edited[]} */
  #earlier = [];
  /** @type {Promise<unknown>} Edits take turns, so that quick taps all count. */
  #editing = Promise.resolve();

  /**
   * @param {Game} game
   * @param {Choice} choice
   * @param {Panel[]} panels
   * @param {Controls} controls
   * @param {Edited} draft
   * @param {AbortSignal} signal
   */
  constructor(game, choice, panels, controls, draft, signal) {
    this.game = game;
    this.choice = choice;
    this.panels = panels;
    this.controls = controls;
    this.draft = draft;
    this.tool = controls.tools[0];
    this.board = new Board(panels);
    this.board.drawing.showMainOnly(true);
    const set = (/** @type {string} */ control, /** @type {string} */ value) =>
      this.#edit({ control, value });
    this.fields = new Fields(controls.fields, game.seats[choice.players], set);
    this.follow = addressBar(signal);
    this.#text.addEventListener("change", () => this.#edit({ text: this.#text.value }));
    this.element = this.#layOut();
    this.#draw();
  }

  #layOut() {
    const { game, choice, controls } = this;
    const counts = game.players.filter((players) => players !== choice.players);
    /** @param {number} players */
    const recount = (players) =>
      h(
        "a",
        { href: studyAddress("editor", { choice: { ...startingAt(choice, null), players } }) },
        `For ${players} players`,
      );
    const small = { class: "small" };
    return h(
      "div",
      { class: "page editor" },
      h("h1", {}, "Set up a position ", h("small", {}, game.title)),
      h("div", { class: "easel" }, this.#tools, h("div", { class: "felt" }, this.board.element)),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "row" },
          button("Undo", () => this.#undo(), small),
          button("Clear", () => this.#edit({ text: controls.blank }), small),
          button("Opening", () => this.#edit({ text: null }), small),
        ),
        this.fields.element,
        field("The position as text", this.#text),
        h("p", { class: "row counts" }, counts.map(recount)),
      ),
      h("div", { class: "finish" }, this.#verdict, this.#ways),
    );
  }

  /** @param {{text?: string | null, control?: string, value?: string}} change */
  #edit(change) {
    this.#editing = this.#editing.then(async () => {
      const body = { ...setupOf(startingAt(this.choice, null)), text: this.draft.text, ...change };
      try {
        const draft = await request("analysis/edit", body);
        this.#earlier.push(this.draft);
        this.draft = draft;
        this.#draw();
      } catch (error) {
        // What was typed stays, to be mended.
        fill(this.#verdict, plain(messageOf(error)));
        this.#offer();
      }
    });
  }

  async #undo() {
    await this.#editing;
    const draft = this.#earlier.pop();
    if (!draft) return toast("There is nothing to undo.");
    this.draft = draft;
    this.#draw();
  }

  #draw() {
    const { draft, choice } = this;
    this.#text.value = draft.text;
    this.fields.show(draft.values);
    this.follow(() => studyAddress("editor", { choice: startingAt(choice, draft.text) }));
    fill(this.#verdict, draft.problem && plain(draft.problem));
    /** @type {(label: string, act: (choice: Choice) => unknown, kind?: string) => HTMLElement} */
    const way = (label, act, kind) => {
      const finish = async () => {
        await this.#editing;
        if (this.draft.position) act(startingAt(choice, this.draft.position));
      };
      return button(label, finish, { class: kind, "aria-disabled": !draft.position && "true" });
    };
    patch(
      this.#ways,
      way("Analyse", (from) => go(studyAddress("analysis", { choice: from })), "primary"),
      way("Play", (from) => go(addressOf("new", from))),
      way("Share", (from) => share(from)),
    );
    this.#drawBoard();
  }

  #drawBoard() {
    const { draft, controls, panels } = this;
    const tools = controls.tools.map((tool) => {
      const choose = () => {
        this.tool = tool;
        this.#drawBoard();
      };
      const state = { "aria-pressed": String(tool === this.tool) };
      return button([tool.colour && badge(tool.colour), tool.label], choose, state);
    });
    patch(this.#tools, tools);
    const panel = panels.find(({ spots }) => spots.some(({ id }) => id in this.tool.spots));
    this.board.show({ ...(draft.scene ?? BARE), main: panel?.id ?? "" });
    this.#offer();
  }

  #offer() {
    const { id: control, spots, label } = this.tool;
    const gestures = Object.keys(spots).map((spot) => ({
      token: spot,
      label,
      picks: [spot],
      confirm: "",
      covers: [],
    }));
    this.board.offer({
      gestures,
      play: (value) => {
        this.#edit({ control, value });
        this.#offer();
      },
    });
  }
}
