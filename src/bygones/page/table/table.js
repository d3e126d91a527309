/** The table: the board, the players, the story so far, and all that can be done there. */

import { request } from "../api.js";
import { Board } from "../board/board.js";
import { BARE } from "../board/drawing.js";
import { gameNamed, isOnline } from "../catalogue.js";
import { fill, h, patch, useStyle } from "../dom.js";
import { deadEnd, setTitle } from "../router.js";
import { redrawGuarded } from "../taps.js";
import { explainWait } from "../waiting.js";
import { t } from "../words.js";
import { actions, menu, stepper, waysOn } from "./actions.js";
import { runClocks } from "./clocks.js";
import { Keypad } from "./dice.js";
import { Drawer } from "./drawer.js";
import { followEvents } from "./events.js";
import { loadStyles, takeScreen, tool, WIDE } from "./frame.js";
import { Log } from "./log.js";
import { announcements, feedbackOf, isCaughtUp, isOver, positionOf } from "./model.js";
import { mostUrgent } from "./notices.js";
import { plaques } from "./players.js";
import { cameBack, Review } from "./review.js";
import { seatDialog } from "./seats.js";
import { Scores, sheetOf } from "./sheets.js";
import { stage } from "./stage.js";
import { Store } from "./store.js";
import { giveTips } from "./tips.js";
import { captionLine, curtain, promptLine, ribbon, trimCaption } from "./turn.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Panel} from "../protocol.js" */
/** @import {Model} from "./model.js" */

const SAYINGS_KEPT = 30;
const SLOW_MILLISECONDS = 5000;

/** @param {import("../router.js").Visit} visit */
export async function show({ root, parts: [id], signal }) {
  const news = h("p", { class: "notice narrow", role: "status" });
  root.append(news);
  const [{ table, panels }, online] = await Promise.all([
    request(`tables/${encodeURIComponent(id)}`).finally(explainWait((text) => fill(news, text))),
    isOnline().then((yes) => (yes ? import("../online/online.js") : null)),
    loadStyles(),
  ]);
  const [game] = await Promise.all([gameNamed(table.game), online && useStyle("online/online")]);
  if (signal.aborted) return;
  const store = new Store(table.id, signal);
  setTimeout(() => fill(news, t("There is no connection. Trying again…")), SLOW_MILLISECONDS);
  await store.ready;
  if (signal.aborted) return;
  setTitle(table.title);
  takeScreen(signal);
  new TableView(root, store, game, panels, online?.playOnline);
}

export class TableView {
  #parts = {
    plaques: h("ul", { class: "plaques", "aria-label": t("Players") }),
    curtain: h("div", { class: "curtain" }),
    notices: h("div", { class: "notices", role: "status" }),
    words: h("div", { class: "words", tabindex: 0 }),
    prompt: h("p", { class: "prompt" }),
    caption: h("p", { class: "caption" }),
    waysOn: h("div", { class: "controls" }),
    actions: h("div", { class: "actions" }),
    stepper: h("div", {
      class: "stepper",
      role: "group",
      "aria-label": t("Step through the game"),
    }),
    voice: h("div", { class: "unseen", role: "log", "aria-label": t("Announcements") }),
  };

  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {Game} game
   * @param {Panel[]} panels
   * @param {typeof import("../online/online.js").playOnline} [playOnline]
   */
  constructor(root, store, game, panels, playOnline) {
    const { signal } = store;
    const say = this.#say.bind(this);
    this.store = store;
    this.game = game;
    this.drawn = panels.length > 0;
    this.board = new Board(panels);
    this.board.drawing.captionOf = ({ title, seat }) =>
      store.table.seats[seat ?? -1]?.label ?? title;
    /** All that needs other devices. An edition without a server has none. */
    this.online = playOnline?.(store, say);
    this.drawer = new Drawer((page) => store.update({ page }));
    this.log = new Log(store);
    this.scores = new Scores(this.board.drawing);
    this.review = new Review(store, say);
    this.keypad = new Keypad(store, this.board);
    this.element = this.#layOut();
    fill(root, this.element);
    if (cameBack()) store.update({ page: "review" });
    say(store.table.result?.text ?? store.model.state.frame.prompt);
    this.board.focus();
    stage(store, this.board, say);
    store.subscribe((model, before) => {
      if (!model.gone) return this.#draw(model, before);
      document.body.classList.remove("seated");
      fill(root, deadEnd(t("That table is gone.")));
    });
    runClocks(store, this.#parts.plaques, say);
    followEvents(store);
    if (game.parts.includes("rulebook")) giveTips(store);
    addEventListener("keydown", (event) => this.#press(event), { signal });
    WIDE.addEventListener("change", () => store.update({}), { signal });
    addEventListener("resize", () => trimCaption(this.#parts.words), { signal });
  }

  #layOut() {
    const { store, board, drawer } = this;
    const parts = this.#parts;
    const words = fill(parts.words, parts.prompt, parts.caption);
    words.addEventListener("click", ({ target }) => {
      const onCaption = target instanceof Element && target.matches(".told");
      // A tap on the caption opens the story, and one on the prompt comes back to the board.
      if (drawer.shown !== "review") drawer.open(onCaption && !drawer.shown ? "story" : "");
    });
    const more = tool("more", t("More"), () => menu(this));
    return h(
      "div",
      { class: `table ${this.drawn ? "" : "undrawn"}`, "data-players": store.table.players },
      h("div", { class: "seats" }, h("h1", {}, store.table.title), parts.plaques),
      h("div", { class: "stage" }, board.element, parts.curtain),
      parts.notices,
      h("div", { class: "turn" }, board.controls, parts.waysOn, this.keypad.element, words),
      h(
        "div",
        { class: "bar" },
        drawer.tabs,
        parts.stepper,
        h("div", { class: "tools" }, parts.actions, more),
      ),
      drawer.element,
      parts.voice,
    );
  }

  /**
   * @param {Model} model
   * @param {Model} before
   */
  #draw(model, before) {
    const { store, board, element } = this;
    const { state, past } = model;
    const parts = this.#parts;
    const covered = Boolean(parts.curtain.firstChild);
    this.keypad.show();
    element.classList.toggle("timed", Boolean(state.table.clock));
    element.classList.toggle("past", Boolean(past));
    element.classList.toggle("over", isOver(model));
    element.classList.toggle("due", Boolean(state.turn) && isCaughtUp(model) && !past);
    element.classList.toggle("with-feedback", Boolean(feedbackOf(model)));
    element.dataset.keyRows = String(this.keypad.rows);
    patch(
      parts.plaques,
      plaques(model, (seat) => seatDialog(this, seat)),
    );
    patch(parts.prompt, promptLine(model, board.prompt, store.choice));
    patch(parts.caption, captionLine(model, board.prompt, store.choice));
    patch(parts.waysOn, waysOn(store));
    patch(parts.actions, actions(this));
    patch(parts.stepper, stepper(store));
    patch(parts.curtain, curtain(store, board));
    redrawGuarded(parts.notices, () => patch(parts.notices, mostUrgent(this)));
    element.classList.toggle("with-tip", Boolean(parts.notices.querySelector(".tip")));
    this.#drawDrawer(model);
    trimCaption(parts.words);
    if (!covered) parts.curtain.querySelector("button")?.focus();
    if (isOver(model) && !isOver(before)) parts.plaques.after(ribbon(state));
    // A hint that was read out would tell the next player of the last one's tiles.
    if (state.table.secrets && state.you.viewer !== before.state.you.viewer) fill(parts.voice);
    for (const text of announcements(model, before)) this.#say(text);
  }

  /** @param {Model} model */
  #drawDrawer(model) {
    const { drawer, log, scores, review, board } = this;
    const { table, you } = model.state;
    const scene = positionOf(model).frame.scene ?? BARE;
    const series = table.score?.text ?? "";
    const scored = Boolean(scene.sheets.length || scene.aside.length || series);
    const label = scene.sheets[0]?.title ?? t("Scores");
    const reviewable = isOver(model) && you.can.includes("review");
    /** @type {(import("./drawer.js").Page | false | undefined)[]} */
    const pages = [
      { name: "story", label: t("Story"), icon: "story", element: log.element },
      scored && { name: "scores", label, icon: "pad", element: scores.element },
      this.online?.chatPage(),
      reviewable && { name: "review", label: t("Review"), icon: "chart", element: review.element },
    ];
    drawer.show(pages, model.page, !this.drawn);
    const { shown } = drawer;
    this.element.dataset.drawer = shown;
    board.drawing.showMainOnly(shown === "review" && !WIDE.matches);
    patch(board.drawing.spare, scene.sheets.map(sheetOf));
    log.show(model);
    if (shown === "scores") scores.show(scene, series);
    if (shown === "review") review.show(model);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { store, drawer } = this;
    const { past, state } = store.model;
    const target = /** @type {Element} */ (event.target);
    const taken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey;
    if (taken || target.closest("input, textarea, select, dialog")) return;
    // On the board, the arrows are for the next move, even while somebody else makes theirs.
    const steering = target.closest(".board, .turn") && !past && !state.table.result;
    const [back, on] = document.dir === "rtl" ? ["Right", "Left"] : ["Left", "Right"];
    if (event.key === "Escape" && past) store.lookAt(state.length);
    else if (event.key === "Escape" && drawer.shown && !WIDE.matches) drawer.open("");
    else if (event.key === `Arrow${back}` && !steering) store.step(-1);
    else if (event.key === `Arrow${on}` && past) store.step(1);
    else this.keypad.press(event);
  }

  /** @param {string} text Words for a screen reader. */
  #say(text) {
    const { voice } = this.#parts;
    if (text) voice.append(h("p", {}, text));
    if (voice.children.length > SAYINGS_KEPT) voice.firstElementChild?.remove();
  }
}
