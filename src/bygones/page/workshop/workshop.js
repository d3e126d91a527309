/** The workshop: edit a board beside its picture, try it, then play, print or download it. */

import { AddressBar } from "../address_bar.js";
import { request } from "../api.js";
import { gameNamed } from "../catalogue.js";
import { addressOf, choiceOf } from "../choice.js";
import { messageOf, toast } from "../dialog.js";
import { button, download, fill, h, refill, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { offerKit } from "../printing.js";
import { go, setTitle } from "../router.js";
import { showPicker } from "../rulebook/picker.js";
import { waysToPlay } from "../rulebook/ways.js";
import { t } from "../words.js";
import { addressFor, recover, shelve } from "./carrying.js";
import { chooser, unusedName } from "./chooser.js";
import { BoardForm } from "./controls.js";
import { listAt, painted, put, valueAt } from "./draft.js";
import { Picture } from "./picture.js";
import * as shelf from "./shelf.js";
import { copyOf, sources } from "./sources.js";
import { runTrial } from "./trial.js";
import { Verdict } from "./verdict.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */
/** @import {Draft, Entry, Form} from "./draft.js" */
/** @import {Shelved} from "./shelf.js" */

/** Milliseconds without a key: before a draft is checked, and before Undo counts a new step. */
const [CHECK_PAUSE, UNDO_PAUSE] = [200, 1500];
const PICKER = {
  title: t("The workshop"),
  lead: t(
    "We have not seen the printed boards, so ours are reconstructions. Copy out one that you have found, or invent your own. Then play it or print it.",
  ),
  view: "workshop",
  part: "workshop",
};

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const { root, parts, signal } = visit;
  if (!parts[0]) return showPicker(root, PICKER);
  const game = await gameNamed(parts[0]);
  const { board, players, options } = choiceOf(visit);
  if (board) {
    const [opened] = await shelve(new Blob([board]));
    return go(addressFor(shelf.keep({ ...opened, players, options })), { replace: true });
  }
  const [plans] = await Promise.all([
    request(`games/${game.id}/workshop`),
    useStyle("workshop/workshop"),
  ]);
  if (signal.aborted) return;
  if (recover(visit)) toast(t("The board in this address is now on your shelf."));
  setTitle(t("Workshop"), game.title);
  fill(root, new Workshop(game, plans, parts[1], signal).element);
}

class Workshop {
  #shelfCard = h("section", { class: "card stack shelf" });
  #ways = h("div", { class: "ways" });
  #undo = button([icon("undo"), t("Undo")], () => this.#retrace("undo"));
  #redo = button(icon("undo"), () => this.#retrace("redo"), {
    class: "redo",
    "aria-label": t("Redo"),
    title: t("Redo"),
  });
  #actions = [
    this.#action(
      [icon("play"), t("Play")],
      (choice) => this.address.leaveFor(addressOf("new", choice)),
      "primary",
    ),
    this.#action([icon("chart"), t("Quick trial")], runTrial),
    this.#action([icon("print"), t("Print")], offerKit),
    this.#action([icon("download"), t("Download")], (choice) => this.#download(choice)),
  ];
  /** @type {Record<string, Entry[]>} */
  #spelledOut = {};
  #typed = { key: "", at: 0 };
  #timer = 0;
  #checking = new AbortController();

  /**
   * @param {Game} game
   * @param {{form: Form, boards: Draft[]}} plans
   * @param {string | undefined} id
   * @param {AbortSignal} signal
   */
  constructor(game, plans, id, signal) {
    this.game = game;
    this.plans = plans;
    this.address = new AddressBar(signal);
    const { sections } = plans.form;
    this.form = new BoardForm(sections, (change, typing) => this.#edit(change, typing));
    this.verdict = new Verdict(this.form);
    const listings = sections.flatMap(({ controls }) =>
      controls.filter((control) => control.kind === "listing"),
    );
    this.picture = new Picture(listings, ({ path, blank }, brush, place) =>
      this.#edit((draft) => {
        const listed = Array.isArray(valueAt(draft, path));
        const entries = listed ? listAt(draft, path) : (this.#spelledOut[path[0]] ?? []);
        put(draft, path, painted(entries, blank, brush, place));
      }),
    );
    this.element = this.#layOut();
    this.form.element.addEventListener("focusin", () => this.#followFocus());
    document.addEventListener("keydown", (event) => this.#shortcut(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
    shelf.watchShelf(() => this.#catchUp(), signal);

    shelf.allBoards(); // so that the first release's draft is on the shelf
    const wanted = id ? shelf.boardWith(id) : undefined;
    /** The board as this tab last showed it. */
    this.board = wanted?.game === game.id ? wanted : this.#latest();
    this.#open(this.board);
  }

  #layOut() {
    const { game, plans, verdict } = this;
    const uses = h(
      "section",
      { class: "card stack", "aria-label": t("Use this board") },
      verdict.element,
      this.#ways,
      h("div", { class: "row uses" }, this.#actions),
    );
    const showing = h("div", { class: "stack showing" }, this.picture.element, uses);
    const begin = sources(
      game.id,
      plans,
      (draft) => this.#begin(draft),
      (boards) => this.#opened(boards),
    );
    const toPicture = button([icon("eye"), verdict.brief], () => showing.scrollIntoView(), {
      class: "to-picture",
      title: t("Go to the picture"),
    });
    return h(
      "div",
      { class: "page workshop" },
      h(
        "header",
        { class: "stack centred" },
        h("p", { class: "kicker" }, t("The workshop")),
        h("h1", { class: "ruled" }, game.title),
        h(
          "p",
          { class: "faint" },
          t("Your work is kept in this browser, and in this page’s address."),
        ),
      ),
      h("div", { class: "row tools" }, this.#undo, this.#redo, toPicture),
      h("div", { class: "stack editing" }, this.#shelfCard, begin, this.form.element),
      showing,
    );
  }

  /** The board as it is stored now, which another tab may have changed. */
  #current() {
    return shelf.boardWith(this.board.id) ?? this.board;
  }

  /** @returns {Shelved} */
  #latest() {
    const [last] = shelf.boardsOf(this.game.id);
    const usual = shelf.newBoard(this.game.id, copyOf(this.plans.boards[0]));
    return (last && shelf.boardWith(last.id)) ?? { ...usual, untouched: true };
  }

  /** @returns {Choice} Any `board` will do here, to show that it is one's own. */
  #choice() {
    const { game, plans, board } = this;
    const players = game.players.find((count) => count === board.players) ?? game.players[0];
    const usual = game.presets[players].find(({ id }) => id === plans.form.preset)?.options;
    return { game: game.id, players, options: board.options ?? usual ?? {}, board: "draft" };
  }

  #open(board = this.#latest()) {
    this.#typed.key = "";
    this.form.show(board.draft);
    this.#settle(board);
  }

  /**
   * A board that has been worked on stays on the shelf. One that has not gives way, though Undo
   * brings it back, so that shuffling again and again does not fill the shelf.
   * @param {Draft} draft
   */
  #begin(draft) {
    const old = this.#current();
    const { game, players, options } = old;
    const givesWay = old.untouched && !old.removed;
    draft.name = unusedName(game, shelf.nameOf(draft), givesWay ? old.id : undefined);
    const board = givesWay ? shelf.revised(old, draft) : shelf.newBoard(game, draft);
    if (!givesWay && !old.removed) {
      toast(t("“{name}” stays on your shelf.", { name: shelf.nameOf(old.draft) }));
    }
    this.#open(shelf.keep({ ...board, players, options, untouched: true }));
  }

  /** @param {Shelved[]} boards */
  #opened(boards) {
    const count = boards.length;
    if (count > 1) toast(t("{count} boards are on the shelves of their games.", { count }));
    const here = boards.find(({ game }) => game === this.game.id);
    if (here) this.#open(here);
    else go(addressFor(boards[0]));
  }

  /** @type {import("./draft.js").Edit} */
  #edit(change, typing) {
    const old = this.#current();
    const wasShown = this.#isShown(old);
    const draft = structuredClone(old.draft);
    change(draft);
    const { key, at } = this.#typed;
    const joined = wasShown && typing === key && Date.now() - at < UNDO_PAUSE;
    const board = shelf.revised(old, draft, joined);
    if (board === old) return;
    shelf.keep({ ...board, removed: false });
    this.#typed = { key: typing ?? "", at: Date.now() };
    if (!typing || !wasShown) this.form.show(draft);
    this.#settle(shelf.boardWith(board.id) ?? board, typing ? CHECK_PAUSE : 0);
  }

  /** @param {"undo" | "redo"} way */
  #retrace(way) {
    const old = this.#current();
    if (old[way].length) this.#open(shelf.keep(shelf.retraced(old, way)));
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const { key, ctrlKey, metaKey, shiftKey, altKey, target } = event;
    const elsewhere = target instanceof Element && target.closest("dialog, .sources form");
    if (!(ctrlKey || metaKey) || altKey || elsewhere || !/^[yz]$/i.test(key)) return;
    event.preventDefault();
    this.#retrace(shiftKey || /y/i.test(key) ? "redo" : "undo");
  }

  #catchUp() {
    const board = this.#current();
    if (!this.#isShown(board)) return this.#open(board);
    this.board = board;
    this.#showShelf();
  }

  /** @param {Shelved} board */
  #isShown({ draft }) {
    return JSON.stringify(draft) === JSON.stringify(this.board.draft);
  }

  /**
   * Bring all but the form up to date.
   * @param {Shelved} board
   */
  #settle(board, pause = 0) {
    this.board = board;
    // With the board in its address, each tab finds its own again after a reload.
    const address = shelf.boardWith(board.id) ? addressFor(board) : `#/workshop/${board.game}`;
    this.address.show(address);
    this.#showShelf();
    const choose = (/** @type {Choice} */ { players, options }) =>
      this.#settle(shelf.keep({ ...this.#current(), players, options }));
    refill(this.#ways, waysToPlay(this.game, this.#choice(), choose));
    this.#checking.abort();
    this.#checking = new AbortController();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#check(), pause);
  }

  #showShelf() {
    const card = chooser(
      () => this.#current(),
      (board) => this.#open(board),
    );
    refill(this.#shelfCard, card);
    this.#undo.setAttribute("aria-disabled", String(!this.board.undo.length));
    this.#redo.setAttribute("aria-disabled", String(!this.board.redo.length));
  }

  /**
   * A button that acts on the draft as it is now, or else leads to its first mistake.
   * @param {import("../dom.js").Child} label
   * @param {(choice: Choice) => unknown} act
   */
  #action(label, act, kind = "") {
    const onclick = async () => {
      this.#catchUp();
      this.#settle(shelf.keep({ ...this.#current(), untouched: false }));
      const board = await this.#check();
      if (board) act({ ...this.#choice(), board });
      else this.verdict.leadToFirst();
    };
    return button(label, onclick, { class: kind });
  }

  /** @returns {Promise<string | undefined>} The board's file, unless the draft has mistakes. */
  async #check() {
    clearTimeout(this.#timer);
    const { signal } = this.#checking;
    const { draft } = this.board;
    const answer = await shelf.check({ ...this.#choice(), draft }, signal).catch((error) => ({
      mistakes: [{ message: messageOf(error), field: [] }],
      panels: [],
    }));
    if (signal.aborted) return undefined;
    if (answer.panels.length) this.#spelledOut = answer.spelled_out;
    this.picture.show(answer.panels, answer.places);
    this.#followFocus();
    this.verdict.show(answer.mistakes, draft);
    return answer.board;
  }

  /** Show in the picture the entry of a list that is being edited. */
  #followFocus() {
    const path = document.activeElement?.getAttribute("data-key")?.split("/") ?? [];
    this.picture.pointOut(valueAt(this.board.draft, path.slice(0, -1)));
  }

  /** @param {Choice} choice */
  #download({ board = "" }) {
    const file = new Blob([board], { type: "application/toml" });
    download(`${shelf.fileNameOf(shelf.nameOf(this.board.draft))}.toml`, file);
  }
}
