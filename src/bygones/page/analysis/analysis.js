/** The analysis board: play any side, branch and return, and see the best lines. */

import { AddressBar } from "../address_bar.js";
import { request, setupOf } from "../api.js";
import { badge } from "../badge.js";
import { Board } from "../board/board.js";
import { BARE } from "../board/drawing.js";
import { plainGesture, SPIN } from "../board/picking.js";
import { gameNamed } from "../catalogue.js";
import { messageOf, toast } from "../dialog.js";
import { button, fill, h, patch, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { select } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { setTitle } from "../router.js";
import { loadStyles, takeScreen, tool } from "../table/frame.js";
import { sheetOf } from "../table/sheets.js";
import { explainWait } from "../waiting.js";
import { t } from "../words.js";
import { studyAddress, studyOf } from "./address.js";
import { ChanceBar } from "./chances.js";
import { Engine } from "./engine.js";
import { Exploration, keptWith, triedAround } from "./exploring.js";
import { Listing } from "./listing.js";
import { menu } from "./menu.js";

/** @import {Game, Panel, Stage} from "../protocol.js" */
/** @import {Study} from "./address.js" */
/** @import {Node} from "./tree.js" */

const KEPT = "analysis.trees";
/** @type {() => import("./exploring.js").Kept[]} */
const keptTrees = () => recall(KEPT, [], "sessionStorage");

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const study = studyOf(visit);
  const { choice, tokens, names } = study;
  const news = h("p", { class: "notice narrow", role: "status" });
  visit.root.append(news);
  const opening = request("analysis", { ...setupOf(choice), tokens, names });
  const [game, stage, { title, panels }] = await Promise.all([
    gameNamed(choice.game),
    opening.finally(explainWait((text) => fill(news, text))),
    request("analysis/panels", setupOf(choice)),
    loadStyles().then(() => useStyle("analysis/analysis")),
  ]);
  if (visit.signal.aborted) return;
  const analysis = new Analysis({ ...game, title }, study, panels, stage, visit.signal);
  await analysis.moves.goTo(analysis.moves.nodeAt(study.at));
  if (visit.signal.aborted) return;
  setTitle(t("Analysis"), title);
  takeScreen(visit.signal);
  fill(visit.root, analysis.element);
  analysis.draw(analysis.moves.node, true);
}

export class Analysis {
  #parts = {
    prompt: h("p", { class: "prompt", role: "status" }),
    outcomes: h("div", { class: "outcomes" }),
    lines: h("ol", { "aria-label": t("Best lines") }),
    thought: h("p", { class: "thought faint" }),
    switches: h("div", { class: "bar" }),
    moves: h("section", { class: "tried", "aria-label": t("Moves"), tabindex: 0 }),
    bar: h("div", { class: "bar" }),
  };
  /** Which of the two lists a small screen shows. */
  #list = "lines";
  /** The address of the line that the address bar has, by which the tree is found again. */
  #line;
  /** Whether the board has come to rest on the position on show. */
  #settled = false;

  /**
   * @param {Game} game
   * @param {Required<Study>} study
   * @param {Panel[]} panels
   * @param {Stage} stage The end of the study's tokens.
   * @param {AbortSignal} signal
   */
  constructor(game, { choice, names }, panels, stage, signal) {
    this.game = game;
    this.choice = choice;
    this.names = names;
    this.board = new Board(panels);
    const notation = recall(`analysis.notation.${game.id}`, !game.chance);
    this.listing = new Listing(game.seats[choice.players], names, notation);
    this.board.drawing.captionOf = ({ seat, title }) => this.listing.names[seat ?? -1] ?? title;
    this.chances = new ChanceBar(this.listing.seats, this.listing.names);
    const variation = (/** @type {Node} */ node) => this.#variation(node.tokens);
    this.engine = new Engine(variation, () => this.#drawLines(), signal);
    this.address = new AddressBar(signal);
    this.#line = this.#addressOf(stage.plies.flatMap(({ tokens }) => tokens));
    const tried = triedAround(keptTrees(), this.#line);
    this.moves = new Exploration(stage, tried, (tokens, more) => {
      this.board.offer(null);
      const asked = request("analysis", { ...this.#variation(tokens), ...more });
      return asked.catch((error) => toast(messageOf(error)));
    });
    this.element = this.#layOut();
    this.moves.changed = (from, reshaped) => this.element.isConnected && this.draw(from, reshaped);
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** @returns {Study} The line that the position on show is in. */
  get study() {
    const { choice, names, moves } = this;
    return { choice, names, tokens: moves.node.last.tokens, at: moves.node.tokens.length };
  }

  /**
   * Bring all that is on the screen up to date.
   * @param {Node} from What was on show before.
   * @param {boolean} reshaped Whether the list of moves has changed.
   */
  async draw(from, reshaped) {
    const { node, stage } = this.moves;
    this.#settled = false;
    this.board.offer(null);
    fill(this.#parts.outcomes);
    this.engine.turnTo(node);
    this.address.show(studyAddress("analysis", this.study), () => this.#keep());
    if (reshaped) this.#drawTree();
    this.#drawPlace();
    if (node.parent === from) await this.board.animate(stage.frame.scene ?? BARE, stage.events);
    if (node === this.moves.node) this.#offer(stage);
  }

  #drawTree() {
    const entries = this.listing.tree(this.moves.root, (node) => this.moves.goTo(node));
    const none = h(
      "p",
      { class: "faint" },
      t("Move for any side. Go back and move again to branch."),
    );
    fill(this.#parts.moves, entries.length ? entries : none);
    this.#parts.moves.classList.toggle("worded", !this.listing.notation);
  }

  /** Keep the tree for a reload, for Back, and for when its game is opened again. */
  #keep() {
    const { node, root } = this.moves;
    const lines = [node, root].map(({ last }) => this.#addressOf(last.tokens));
    const kept = keptWith(keptTrees(), { lines, tried: root.flatten() }, this.#line);
    remember(KEPT, kept, "sessionStorage");
    [this.#line] = lines;
  }

  /** @param {string[]} tokens */
  #addressOf(tokens) {
    return studyAddress("analysis", { choice: this.choice, names: this.names, tokens });
  }

  /** @param {string[]} tokens */
  #variation(tokens) {
    return { ...setupOf(this.choice), names: this.names, tokens };
  }

  #layOut() {
    const { prompt, outcomes, lines, thought, switches, moves, bar } = this.#parts;
    return h(
      "div",
      { class: "analysis" },
      h("h1", { class: "unseen" }, t("Analysis of {game}", { game: this.game.title })),
      this.chances.element,
      h("div", { class: "stage" }, this.board.element),
      h(
        "div",
        { class: "turn" },
        this.board.controls,
        outcomes,
        h("div", { class: "words" }, prompt),
      ),
      h(
        "section",
        { class: "best", "aria-label": t("Computer") },
        h("div", {}, lines, thought),
        switches,
      ),
      [moves, bar],
    );
  }

  /** @param {Stage} stage */
  #offer({ frame, events, gestures, spin }) {
    const { board } = this;
    const { prompt, outcomes } = this.#parts;
    const { colour } = this.listing.seats[frame.view.turn];
    const tell = (text = "") =>
      fill(prompt, !frame.view.winners && badge(colour), text || frame.prompt);
    const play = (/** @type {string} */ token) => this.moves.play(token);
    const spinning = plainGesture(SPIN, spin ?? "");
    board.show(frame.scene ?? BARE, events);
    this.chances.showScores(frame.view.scores);
    patch(board.drawing.spare, frame.scene?.sheets.map(sheetOf));
    if (gestures.length)
      board.offer({ gestures: spin ? [spinning] : gestures, play, prompted: tell });
    /** @type {[string, string][]} */
    const options = gestures.map(({ token, label }) => [token, label]);
    const about = { "aria-label": t("Choose what comes up") };
    fill(outcomes, spin && select([["", t("Choose")], ...options], "", play, about));
    tell();
    this.#settled = true;
    this.#drawLines();
  }

  /** Mark the move that led here, and what can be done from it. */
  #drawPlace() {
    const { node, root } = this.moves;
    const { moves, bar } = this.#parts;
    const current = this.listing.buttons.get(node);
    moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    moves.scrollTop = current ? current.offsetTop - moves.clientHeight / 2 + 16 : 0;
    /** @type {(name: import("../icons.js").IconName, label: string, to: () => Node | null, can: unknown) => HTMLElement} */
    const key = (name, label, to, can) =>
      button(icon(name), () => this.moves.goTo(to()), {
        class: "quiet",
        "aria-label": label,
        "aria-disabled": !can && "true",
      });
    const onLines = this.#list === "lines";
    const other = onLines ? t("Moves") : t("Best moves");
    this.element.dataset.list = this.#list;
    patch(
      bar,
      tool(onLines ? "story" : "chart", other, () => this.#swapList(), true, {
        "data-key": "list",
      }),
      key("first", t("Go to the start"), () => root, node.parent),
      key("back", t("Step back"), () => this.moves.heading.parent, node.parent),
      key("forward", t("Step forward"), () => this.moves.heading.children[0], node.children.length),
      key("last", t("Go to the end"), () => this.moves.heading.last, node.children.length),
      tool("more", t("More"), () => menu(this)),
    );
    this.#drawLines();
  }

  #swapList() {
    this.#list = this.#list === "lines" ? "moves" : "lines";
    this.#drawPlace();
  }

  #drawLines() {
    const { engine, listing, board } = this;
    const { lines, thought, switches } = this.#parts;
    const found = engine.evaluation?.lines ?? [];
    /** @param {number} n */
    const play = (n) => {
      const line = engine.evaluation?.lines[n];
      if (line) this.moves.play(line.gesture.token);
    };
    patch(
      lines,
      found.map((line, n) => listing.best(line, () => play(n))),
    );
    if (this.#settled) board.pointOut(found[0]?.gesture);
    const over = this.moves.stage.frame.view.winners;
    const idle = !engine.on
      ? t("The computer is off.")
      : this.moves.stage.spin
        ? t("Spin to see the best moves.")
        : "";
    const thinking = !over && !idle && engine.thinking;
    const waiting = thinking && (engine.delay || (!found.length && t("Thinking…")));
    fill(thought, engine.problem || idle || waiting);
    const deeper = engine.problem ? t("Try again") : thinking ? t("Thinking") : t("Go deeper");
    const can = Boolean(engine.problem) || (found.length > 0 && engine.canGoDeeper);
    patch(
      switches,
      tool("down", deeper, () => engine.goDeeper(), can, { "data-key": "deeper" }),
      tool("hint", engine.on ? t("Turn off") : t("Turn on"), () => engine.toggle(), true, {
        "data-key": "on",
      }),
    );
    // The bar keeps its last reading until there is a new one, so that it glides.
    if (engine.evaluation || !engine.thinking) this.chances.show(engine.evaluation?.chances);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { heading: node, root } = this.moves;
    const taken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey;
    if (taken || /** @type {Element} */ (event.target).closest("input, select, dialog")) return;
    const siblings = node.parent?.children ?? [];
    const mirrored = document.dir === "rtl";
    /** @type {Record<string, Node | null | undefined>} */
    const ways = {
      [mirrored ? "ArrowRight" : "ArrowLeft"]: node.parent,
      [mirrored ? "ArrowLeft" : "ArrowRight"]: node.children[0],
      ArrowUp: siblings[siblings.indexOf(node) - 1],
      ArrowDown: siblings[siblings.indexOf(node) + 1],
      Home: root,
      End: node.last,
    };
    if (!ways[event.key]) return;
    event.preventDefault();
    this.moves.goTo(ways[event.key]);
  }
}
