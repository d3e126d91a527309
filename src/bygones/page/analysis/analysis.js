/** The analysis board: play any side, branch and return, and see the best lines. */

import { request, setupOf } from "../api.js";
import { badge } from "../badge.js";
import { Board } from "../board/board.js";
import { BARE } from "../board/drawing.js";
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
import { addressBar, studyAddress, studyOf } from "./address.js";
import { ChanceBar } from "./chances.js";
import { Engine } from "./engine.js";
import { Listing } from "./listing.js";
import { menu } from "./menu.js";
import { Node } from "./tree.js";

/** @import {Game, Panel, Ply, Stage} from "../protocol.js" */
/** @import {Study} from "./address.js" */

const SPIN = "(spin)";

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const study = studyOf(visit);
  const { choice, tokens, names } = study;
  const news = h("p", { class: "notice narrow", role: "status" });
  visit.root.append(news);
  const opening = request("analysis", { ...setupOf(choice), tokens, names });
  const [game, stage, { panels }] = await Promise.all([
    gameNamed(choice.game),
    opening.finally(explainWait((text) => fill(news, text))),
    request("analysis/panels", setupOf(choice)),
    loadStyles().then(() => useStyle("analysis/analysis")),
  ]);
  if (visit.signal.aborted) return;
  setTitle("Analysis", game.title);
  takeScreen(visit.signal);
  fill(visit.root, new Analysis(game, study, panels, stage, visit.signal).element);
}

export class Analysis {
  #parts = {
    prompt: h("p", { class: "prompt", role: "status" }),
    outcomes: h("div", { class: "outcomes" }),
    lines: h("ol", { "aria-label": "Best lines" }),
    thought: h("p", { class: "thought faint" }),
    switches: h("div", { class: "bar" }),
    moves: h("section", { class: "tried", "aria-label": "Moves", tabindex: 0 }),
    bar: h("div", { class: "bar" }),
  };
  /** @type {WeakMap<Node, Stage>} */
  #stages = new WeakMap();
  /** Which of the two lists a small screen shows. */
  #list = "lines";
  /** Counts the user's steps, so that the answer to an earlier one is dropped. */
  #step = 0;
  /** @type {Node | undefined} The node whose position the board has settled on. */
  #offered;
  /** @type {{node: Node, restore(): unknown} | null} The moves last deleted. */
  pruned = null;

  /**
   * @param {Game} game
   * @param {Required<Study>} study
   * @param {Panel[]} panels
   * @param {Stage} stage The end of the study's tokens.
   * @param {AbortSignal} signal
   */
  constructor(game, { choice, names, at }, panels, stage, signal) {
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
    this.follow = addressBar(signal);
    // A deal is nobody's move, and so belongs to the root.
    const [deal, ...plies] = stage.plies;
    this.root = new Node(deal);
    const kept = recall("analysis", { start: "", tried: [] }, "sessionStorage");
    if (kept.start === this.#start) this.root.graft(kept.tried);
    const end = plies.reduce((node, ply) => node.add(ply), this.root);
    this.#stages.set(end, stage);
    let length = 0;
    this.node = this.root;
    for (const node of end.path) {
      length += node.ply.tokens.length;
      if (length <= at) this.node = node;
    }
    this.element = this.#layOut();
    addEventListener("keydown", (event) => this.#press(event), { signal });
    this.drawTree();
    this.goTo(this.node);
  }

  /** The position on show; undefined while it is on its way. */
  get stage() {
    return this.#stages.get(this.node);
  }

  /** @returns {Study} The line that the position on show is in. */
  get study() {
    const { choice, names, node } = this;
    return { choice, names, tokens: node.last.tokens, at: node.tokens.length };
  }

  /** @param {Node | null | undefined} node */
  async goTo(node) {
    if (!node) return;
    const [before, step] = [this.node, ++this.#step];
    this.node = node;
    this.board.offer(null);
    this.engine.turnTo(node);
    this.follow(() => studyAddress("analysis", this.study));
    this.#drawPlace();
    const { tokens } = node;
    const stage = this.#stages.get(node) ?? (await this.#ask(tokens, { since: tokens.length }));
    if (stage) this.#stages.set(node, stage);
    if (!stage || step !== this.#step) return;
    const scene = stage.frame.scene ?? BARE;
    if (node.parent === before) await this.board.animate(scene, stage.events);
    if (step === this.#step) this.#offer(stage);
  }

  /** Draw the moves anew, and keep them for a reload. */
  drawTree() {
    const entries = this.listing.tree(this.root, (node) => this.goTo(node));
    const none = h("p", { class: "faint" }, "Move for any side. Go back and move again to branch.");
    fill(this.#parts.moves, entries.length ? entries : none);
    this.#parts.moves.classList.toggle("worded", !this.listing.notation);
    remember("analysis", { start: this.#start, tried: this.root.flatten() }, "sessionStorage");
    this.#drawPlace();
  }

  /** @param {string} token */
  async #play(token) {
    const { node, stage } = this;
    const known = node.children.find(({ ply }) => ply.tokens[0] === token);
    if (known) return this.goTo(known);
    const [{ tokens }, step, spin] = [node, ++this.#step, token === SPIN];
    const next = await this.#ask(spin ? tokens : [...tokens, token], {
      since: tokens.length,
      spin,
    });
    if (step !== this.#step) return;
    if (!next) return stage && this.#offer(stage);
    const child = node.add(/** @type {Ply} */ (next.plies.at(-1)));
    this.#stages.set(child, next);
    this.drawTree();
    this.goTo(child);
  }

  /**
   * @param {string[]} tokens
   * @param {{since: number, spin?: boolean}} more
   * @returns {Promise<Stage | undefined>}
   */
  #ask(tokens, more) {
    const asked = request("analysis", { ...this.#variation(tokens), ...more });
    return asked.catch((error) => toast(messageOf(error)));
  }

  /** @param {string[]} tokens */
  #variation(tokens) {
    return { ...setupOf(this.choice), names: this.names, tokens };
  }

  /** The same for two visits that can share their moves. */
  get #start() {
    return JSON.stringify([this.choice, this.names, this.root.ply.tokens]);
  }

  #layOut() {
    const { prompt, outcomes, lines, thought, switches, moves, bar } = this.#parts;
    return h(
      "div",
      { class: "analysis" },
      h("h1", { class: "unseen" }, `Analysis of ${this.game.title}`),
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
        { class: "best", "aria-label": "Computer" },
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
    const play = (/** @type {string} */ token) => this.#play(token);
    const spinning = { token: SPIN, label: spin ?? "", picks: [], confirm: "", covers: [] };
    board.show(frame.scene ?? BARE, events);
    this.chances.showScores(frame.view.scores);
    patch(board.drawing.spare, frame.scene?.sheets.map(sheetOf));
    if (gestures.length)
      board.offer({ gestures: spin ? [spinning] : gestures, play, prompted: tell });
    /** @type {[string, string][]} */
    const options = gestures.map(({ token, label }) => [token, label]);
    const about = { "aria-label": "Choose what comes up" };
    fill(outcomes, spin && select([["", "Choose"], ...options], "", play, about));
    tell();
    this.#offered = this.node;
    this.#drawLines();
  }

  /** Mark the move that led here, and what can be done from it. */
  #drawPlace() {
    const { node, root } = this;
    const { moves, bar, outcomes } = this.#parts;
    const current = this.listing.buttons.get(node);
    moves.querySelector("[aria-current]")?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
    moves.scrollTop = current ? current.offsetTop - moves.clientHeight / 2 + 16 : 0;
    if (this.#offered !== node) fill(outcomes);
    /** @type {(name: import("../icons.js").IconName, label: string, to: () => Node | null, can: unknown) => HTMLElement} */
    const key = (name, label, to, can) =>
      button(icon(name), () => this.goTo(to()), {
        class: "quiet",
        "aria-label": label,
        "aria-disabled": !can && "true",
      });
    const other = this.#list === "lines" ? "Moves" : "Lines";
    this.element.dataset.list = this.#list;
    patch(
      bar,
      tool(other === "Moves" ? "story" : "chart", other, () => this.#swapList(), true, {
        "data-key": "list",
      }),
      key("first", "Go to the start", () => root, node.parent),
      key("back", "Step back", () => this.node.parent, node.parent),
      key("forward", "Step forward", () => this.node.children[0], node.children.length),
      key("last", "Go to the end", () => this.node.last, node.children.length),
      tool("more", "More", () => menu(this)),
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
      if (line) this.#play(line.gesture.token);
    };
    patch(
      lines,
      found.map((line, n) => listing.best(line, () => play(n))),
    );
    if (this.#offered === this.node) board.pointOut(found[0]?.gesture);
    const over = this.stage?.frame.view.winners;
    const idle = !engine.on
      ? "The computer is off."
      : this.stage?.spin
        ? "Spin to see the best moves."
        : "";
    const thinking = !over && !idle && engine.thinking;
    const waiting = thinking && (engine.delay || (!found.length && "Thinking…"));
    fill(thought, engine.problem || idle || waiting);
    const deeper = engine.problem ? "Try again" : thinking ? "Thinking" : "Go deeper";
    const can = Boolean(engine.problem) || (found.length > 0 && engine.canGoDeeper);
    patch(
      switches,
      tool("down", deeper, () => engine.goDeeper(), can, { "data-key": "deeper" }),
      tool("hint", engine.on ? "Turn off" : "Turn on", () => engine.toggle(), true, {
        "data-key": "on",
      }),
    );
    // The bar keeps its last reading until there is a new one, so that it glides.
    if (engine.evaluation || !engine.thinking) this.chances.show(engine.evaluation?.chances);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { node, root } = this;
    const taken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey;
    if (taken || /** @type {Element} */ (event.target).closest("input, select, dialog")) return;
    const siblings = node.parent?.children ?? [];
    /** @type {Record<string, Node | null | undefined>} */
    const ways = {
      ArrowLeft: node.parent,
      ArrowRight: node.children[0],
      ArrowUp: siblings[siblings.indexOf(node) - 1],
      ArrowDown: siblings[siblings.indexOf(node) + 1],
      Home: root,
      End: node.last,
    };
    if (!ways[event.key]) return;
    event.preventDefault();
    this.goTo(ways[event.key]);
  }
}
