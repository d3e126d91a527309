/** The position editor. The game supplies its tools and fields, and says what is impossible. */

import { AddressBar } from "../address_bar.js";
import { request, setupOf } from "../api.js";
import { badge } from "../badge.js";
import { Board } from "../board/board.js";
import { BARE } from "../board/drawing.js";
import { plainGesture } from "../board/picking.js";
import { gameNamed } from "../catalogue.js";
import { addressOf } from "../choice.js";
import { messageOf, toast } from "../dialog.js";
import { button, fill, h, patch, useStyle } from "../dom.js";
import { field } from "../inputs.js";
import { setTitle } from "../router.js";
import { plain } from "../setup/rules.js";
import { t } from "../words.js";
import { startingAt, studyAddress, studyOf } from "./address.js";
import { Drafting } from "./drafting.js";
import { bound, Fields } from "./fields.js";
import { share } from "./menu.js";

/** @import {Choice} from "../choice.js" */
/** @import {Controls, Drawn, Edited, Game, Panel} from "../protocol.js" */

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const { choice } = studyOf(visit);
  const setup = setupOf(startingAt(choice, null));
  /** @type {[Game, Drawn, Edited, unknown]} */
  const [game, { title, panels, controls }, draft] = await Promise.all([
    gameNamed(choice.game),
    request("analysis/panels", setup),
    request("analysis/edit", { ...setup, text: choice.options.position }),
    useStyle("analysis/editor"),
  ]);
  if (visit.signal.aborted || !controls) return;
  setTitle(t("Set up a position"), title);
  const editor = new Editor({ ...game, title }, choice, panels, controls, draft, visit.signal);
  fill(visit.root, editor.element);
}

class Editor {
  #tools = h("div", { class: "palette", role: "group", "aria-label": t("Tools") });
  #verdict = h("p", { class: "notice", role: "status" });
  #ways = h("div", { class: "row" });
  #text = h("textarea", { rows: 3, dir: "ltr", spellcheck: "false", autocapitalize: "none" });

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
    this.state = new Drafting(
      { ...draft, opening: !choice.options.position },
      (change) => request("analysis/edit", { ...setupOf(startingAt(choice, null)), ...change }),
      () => this.#draw(),
    );
    this.tool = controls.tools[0];
    this.board = new Board(panels);
    this.board.drawing.showMainOnly(true);
    const set = (/** @type {string} */ control, /** @type {string} */ value) =>
      this.state.edit({ control, value });
    this.fields = new Fields(controls.fields, game.seats[choice.players], set);
    this.showText = bound(this.#text, (text) =>
      this.state.edit({ text: text.trim() || controls.blank }),
    );
    this.address = new AddressBar(signal);
    this.element = this.#layOut();
    // What is being typed may mend the position, and is checked when a button is pressed.
    this.element.addEventListener("input", () => {
      for (const way of this.#ways.children) way.removeAttribute("aria-disabled");
    });
    this.#draw();
  }

  #layOut() {
    const { game, choice, controls } = this;
    const counts = game.players.filter((players) => players !== choice.players);
    const small = { class: "small" };
    /** @param {number} players */
    const recount = (players) =>
      button(t("For {players} players", { players }), () => this.#recount(players), small);
    const undo = () =>
      this.state.canUndo ? this.state.undo() : toast(t("There is nothing to undo."));
    return h(
      "div",
      { class: "page editor" },
      h("h1", {}, t("Set up a position"), " ", h("small", {}, game.title)),
      h("div", { class: "easel" }, this.#tools, h("div", { class: "felt" }, this.board.element)),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "row" },
          button(t("Undo"), undo, small),
          button(t("Clear"), () => this.state.edit({ text: controls.blank }), small),
          button(t("Opening"), () => this.state.edit({ text: null }), small),
        ),
        this.fields.element,
        field(t("The position as text"), this.#text),
        h("p", { class: "row counts" }, counts.map(recount)),
      ),
      h("div", { class: "finish" }, this.#verdict, this.#ways),
    );
  }

  /** The position, or null, once all that was typed is in. A tap on a phone leaves the focus be. */
  #finished() {
    for (const field of this.element.querySelectorAll("input, textarea")) {
      if (field instanceof HTMLElement) field.blur();
    }
    return this.state.position();
  }

  /** @param {number} players */
  async #recount(players) {
    await this.#finished();
    const { draft, refusal } = this.state;
    if (refusal) return;
    const choice = { ...startingAt(this.choice, null), players };
    try {
      const kept = !draft.opening && { text: draft.text, control: "players" };
      const { text } = await request("analysis/edit", { ...setupOf(choice), ...kept });
      const position = draft.opening ? null : text;
      this.address.leaveFor(studyAddress("editor", { choice: startingAt(choice, position) }));
    } catch (error) {
      toast(plain(messageOf(error)));
    }
  }

  #draw() {
    const { choice, address } = this;
    const { draft, problem, isCurrent } = this.state;
    if (isCurrent) {
      this.showText(draft.text);
      this.fields.show(draft.values);
    }
    address.show(
      studyAddress("editor", { choice: startingAt(choice, draft.opening ? null : draft.text) }),
    );
    fill(this.#verdict, problem && plain(problem));
    /** @type {(label: string, act: (choice: Choice) => unknown, kind?: string) => HTMLElement} */
    const way = (label, act, kind) => {
      const finish = async () => {
        const position = await this.#finished();
        if (position) act(startingAt(choice, position));
      };
      return button(label, finish, { class: kind, "aria-disabled": Boolean(problem) && "true" });
    };
    patch(
      this.#ways,
      way(
        t("Analyse"),
        (from) => address.leaveFor(studyAddress("analysis", { choice: from })),
        "primary",
      ),
      way(t("Play"), (from) => address.leaveFor(addressOf("new", from))),
      way(t("Share"), (from) => share(from)),
    );
    this.#drawBoard();
  }

  #drawBoard() {
    const { controls, panels } = this;
    const { draft } = this.state;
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
    this.board.offer({
      gestures: Object.keys(spots).map((spot) => plainGesture(spot, label, [spot])),
      play: (value) => {
        this.state.edit({ control, value });
        this.#offer();
      },
    });
  }
}
