/** The table: the board, the players, the story so far, and all that can be done there. */

import { request } from "../api.js";
import { gameNamed } from "../catalogue.js";
import { fill, h, patch, useStyle } from "../dom.js";
import { Online } from "../online/online.js";
import { setTitle } from "../router.js";
import { play as sound } from "../sound.js";
import { explainWait } from "../waiting.js";
import { actions, menu, sequels, stepper } from "./actions.js";
import { Keypad } from "./dice.js";
import { Drawer } from "./drawer.js";
import { loadStyles, takeScreen, tool, WIDE } from "./frame.js";
import { Log } from "./log.js";
import { plaques } from "./players.js";
import { cameBack, Review } from "./review.js";
import { Scores, sheetOf } from "./sheets.js";
import { Showing } from "./showing.js";
import { captionLine, curtain, promptLine, ribbon, trimCaption } from "./turn.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Panel, State, Table} from "../protocol.js" */
/** @import {Visit} from "../router.js" */

const SAYINGS_KEPT = 30;

/** @param {Visit} visit */
export async function show(visit) {
  const news = h("p", { class: "notice narrow", role: "status" });
  visit.root.append(news);
  const path = `tables/${encodeURIComponent(visit.parts[0])}?protocol=2`;
  const [{ table, panels }] = await Promise.all([
    request(path).finally(explainWait((text) => fill(news, text))),
    loadStyles(),
    useStyle("online/online"),
  ]);
  const game = await gameNamed(table.game);
  if (visit.signal.aborted) return;
  setTitle(table.title);
  takeScreen(visit.signal);
  fill(visit.root, new TableView(visit, game, table, panels).element);
}

class TableView {
  #parts = {
    plaques: h("ul", { class: "plaques", "aria-label": "Players" }),
    curtain: h("div", { class: "curtain" }),
    words: h("div", { class: "words", tabindex: 0 }),
    prompt: h("p", { class: "prompt" }),
    caption: h("p", { class: "caption" }),
    sequels: h("div", { class: "controls" }),
    actions: h("div", { class: "actions" }),
    stepper: h("div", { class: "stepper", role: "group", "aria-label": "Step through the game" }),
    voice: h("div", { class: "unseen", role: "log", "aria-label": "Announcements" }),
  };

  /**
   * @param {Visit} visit
   * @param {Game} game
   * @param {Table} table
   * @param {Panel[]} panels
   */
  constructor({ root, signal }, game, table, panels) {
    this.root = root;
    this.game = game;
    this.drawn = panels.length > 0;
    this.showing = new Showing(table, panels, this, signal);
    this.online = new Online(this.showing.session, signal);
    this.drawer = new Drawer(() => this.changed());
    this.log = new Log(this.showing, () => this.drawer.open(""));
    this.scores = new Scores(this.showing.board.drawing);
    this.review = new Review(this.showing);
    this.keypad = new Keypad(this.showing);
    this.element = this.#layOut();
    this.online.onchat = () => this.#drawDrawer();
    this.showing.board.drawing.captionOf = (panel) => this.#captionOf(panel);
    addEventListener("keydown", (event) => this.#press(event), { signal });
    WIDE.addEventListener("change", () => this.changed(), { signal });
    addEventListener("resize", () => trimCaption(this.#parts.words), { signal });
  }

  #layOut() {
    const { showing, online, drawer, game } = this;
    const { board, table } = showing;
    const parts = this.#parts;
    const words = fill(parts.words, parts.prompt, parts.caption);
    words.addEventListener("click", ({ target }) => {
      const onCaption = target instanceof Element && target.matches(".told");
      // A tap on the caption opens the story, and one on the prompt comes back to the board.
      if (drawer.shown !== "review") drawer.open(onCaption && !drawer.shown ? "story" : "");
    });
    const more = tool("more", "More", () => menu(showing, online, game));
    return h(
      "div",
      { class: `table ${this.drawn ? "" : "undrawn"}`, "data-players": table.players },
      h("div", { class: "seats" }, h("h1", {}, table.title), parts.plaques),
      h("div", { class: "stage" }, board.element, parts.curtain),
      online.notices,
      h("div", { class: "turn" }, board.controls, parts.sequels, this.keypad.element, words),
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

  changed() {
    const { showing, online, element } = this;
    const { state, table, moment, acting, remark, scene, board } = showing;
    const parts = this.#parts;
    if (state) {
      this.keypad.show();
      element.classList.toggle("past", Boolean(moment));
      element.classList.toggle("over", Boolean(table.result) && !acting);
      element.classList.toggle("due", Boolean(state.turn) && !acting && !moment);
      element.classList.toggle("remarking", Boolean(remark));
      element.dataset.keyRows = String(this.keypad.rows);
      patch(parts.plaques, plaques(showing, state, online));
      patch(parts.prompt, promptLine(showing, state));
      patch(parts.caption, captionLine(showing));
      patch(parts.sequels, sequels(showing, online));
      patch(parts.actions, actions(showing, online, this.game));
      patch(parts.stepper, stepper(showing));
      patch(board.drawing.spare, scene.sheets.map(sheetOf));
      this.#drawCurtain(state);
      this.#drawDrawer();
    }
    online.changed();
    trimCaption(parts.words);
  }

  /** @param {State} state */
  #drawCurtain(state) {
    const { curtain: frame } = this.#parts;
    const wasOpen = !frame.firstChild;
    patch(frame, curtain(this.showing, state));
    if (wasOpen) frame.querySelector("button")?.focus();
  }

  #drawDrawer() {
    const { showing, drawer, log, scores, review, online } = this;
    const { scene, state, board } = showing;
    const { chat } = online;
    const series = online.series();
    const scored = Boolean(scene.sheets.length || scene.aside.length || series);
    const reviewable = Boolean(state?.you.can.includes("review"));
    const before = drawer.shown;
    /** @type {import("./drawer.js").Page[]} */
    const pages = [
      { name: "story", label: "Story", icon: "story", element: log.element, available: true },
      {
        name: "scores",
        label: scene.sheets[0]?.title ?? "Scores",
        icon: "pad",
        element: scores.element,
        available: scored,
      },
      {
        name: "chat",
        label: "Chat",
        icon: "chat",
        element: chat.element,
        available: chat.available,
        unread: chat.unread,
      },
      {
        name: "review",
        label: "Review",
        icon: "chart",
        element: review.element,
        available: reviewable,
      },
    ];
    drawer.show(pages, !this.drawn);
    const { shown } = drawer;
    this.element.dataset.drawer = shown;
    board.drawing.showMainOnly(shown === "review" && !WIDE.matches);
    log.show();
    if (shown === "scores") scores.show(scene, series);
    if (shown === "review") review.show(before !== shown);
    if (shown !== before) chat.setOpen(shown === "chat");
  }

  /**
   * A panel that is one seat's goes by its player's name.
   * @param {import("../board/types.js").Panel} panel
   */
  #captionOf({ title, seat }) {
    const owner = this.showing.table.seats[seat ?? -1];
    return owner?.label ?? title;
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { showing, drawer } = this;
    const target = /** @type {Element} */ (event.target);
    const taken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey;
    if (taken || target.closest("input, textarea, select, dialog")) return;
    // On the board, the arrows are for the next move, even while somebody else makes theirs.
    const steering = target.closest(".board, .turn") && !showing.moment && !showing.table.result;
    if (event.key === "Escape" && showing.moment) showing.returnToPresent();
    else if (event.key === "Escape" && drawer.shown && !WIDE.matches) drawer.open("");
    else if (event.key === "ArrowLeft" && !steering) showing.step(-1);
    else if (event.key === "ArrowRight" && showing.moment) showing.step(1);
    else this.keypad.press(event);
  }

  /**
   * @param {State} state
   * @param {State | null} before
   */
  arrived(state, before) {
    const { table, you } = state;
    if (!before) this.showing.board.focus();
    else if (table.result && !before.table.result) {
      this.#parts.plaques.after(ribbon(state));
      sound(table.result.winners.some((seat) => you.seats.includes(seat)) ? "win" : "end");
    }
    if (!before && cameBack()) this.drawer.open("review");
    this.online.arrived(state, before);
  }

  /** @param {string} text */
  say(text) {
    const { voice } = this.#parts;
    if (text) voice.append(h("p", {}, text));
    if (voice.children.length > SAYINGS_KEPT) voice.firstElementChild?.remove();
  }

  /** @param {number} code */
  refused(code) {
    document.body.classList.remove("seated");
    fill(this.root, this.online.refused(code));
  }
}
