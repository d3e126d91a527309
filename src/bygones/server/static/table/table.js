/** The table: the board, the players, the story so far, and all that can be done there. */

import { request } from "../api.js";
import { gameNamed } from "../catalogue.js";
import { toast } from "../dialog.js";
import { fill, h, patch, useStyle } from "../dom.js";
import { forget, keep, secretOf } from "../keyring.js";
import { deadEnd, go, setTitle } from "../router.js";
import { explainWait } from "../waiting.js";
import { actions, afterwards } from "./actions.js";
import { invite, welcome } from "./inviting.js";
import { Log } from "./log.js";
import { audience, plaques } from "./players.js";
import { Review } from "./review.js";
import { sheetOf } from "./sheets.js";
import { Showing } from "./showing.js";
import { stepByKey, stepper } from "./stepping.js";
import { captionLine, curtain, notices, promptLine, ribbon } from "./turn.js";

/** @import {Visit} from "../router.js" */
/** @import {State, Table} from "./types.js" */

const WRONG_SECRET = 4403;
const SAYINGS_KEPT = 30;

/** @param {Visit} visit */
export async function show(visit) {
  const [id, invitation] = visit.parts;
  if (invitation && secretOf(id)) return go(`#/table/${id}`, { replace: true });
  const news = h("p", { class: "notice narrow", role: "status" });
  visit.root.append(news);
  const [{ table, panels }] = await Promise.all([
    request(`tables/${encodeURIComponent(id)}`).finally(explainWait((text) => fill(news, text))),
    useStyle("table/table"),
    useStyle("table/side"),
  ]);
  const game = await gameNamed(table.game);
  if (visit.signal.aborted) return;
  setTitle(table.title);
  if (invitation) fill(visit.root, await welcome(table, invitation));
  else fill(visit.root, new TableView(visit, game, table, panels).element);
}

class TableView {
  #parts = {
    plaques: h("ul", { class: "plaques", "aria-label": "Players" }),
    audience: h("p", { class: "audience faint" }),
    curtain: h("div", { class: "curtain" }),
    sheets: h("div", { class: "sheets" }),
    notices: h("div", { class: "notices", role: "status" }),
    prompt: h("p", { class: "prompt" }),
    caption: h("p", { class: "caption" }),
    afterwards: h("div", { class: "controls" }),
    actions: h("div", { class: "actions" }),
    stepper: h("div", { class: "stepper", role: "group", "aria-label": "Step through the game" }),
    voice: h("div", { class: "unseen", role: "log", "aria-label": "Announcements" }),
  };

  /**
   * @param {Visit} visit
   * @param {import("../catalogue.js").Game} game
   * @param {Table} table
   * @param {import("../board/types.js").Panel[]} panels
   */
  constructor({ root, signal }, game, table, panels) {
    this.root = root;
    this.game = game;
    this.session = new Showing(table, panels, this, signal);
    this.log = new Log(this.session);
    this.review = new Review(this.session);
    this.element = this.#layOut();
    addEventListener("keydown", (event) => stepByKey(this.session, event), { signal });
  }

  #layOut() {
    const parts = this.#parts;
    const { board, table } = this.session;
    board.element.append(parts.sheets);
    const turn = h(
      "div",
      { class: "turn" },
      h("div", { class: "words" }, parts.prompt, parts.caption),
      [board.controls, parts.afterwards],
    );
    const stage = h("div", { class: "stage" }, board.element, parts.curtain);
    return h(
      "div",
      { class: "table" },
      h("div", { class: "seats" }, h("h1", {}, table.title), parts.audience, parts.plaques),
      h(
        "div",
        { class: "play" },
        stage,
        h("div", { class: "foot" }, parts.notices, turn, parts.stepper),
      ),
      h("div", { class: "side" }, parts.actions, this.review.element, this.log.element),
      parts.voice,
    );
  }

  changed() {
    const { session, review } = this;
    const { state, table } = session;
    const parts = this.#parts;
    patch(parts.notices, notices(session));
    if (!state) return;
    this.element.classList.toggle("past", Boolean(session.moment));
    this.element.classList.toggle("over", Boolean(table.result));
    patch(parts.plaques, plaques(session, state));
    patch(parts.audience, audience(session));
    patch(parts.sheets, session.scene.sheets.map(sheetOf));
    patch(parts.prompt, promptLine(session, state));
    patch(parts.caption, captionLine(session));
    patch(parts.afterwards, afterwards(session, review.opened ? null : () => review.open()));
    patch(parts.actions, actions(session, this.game));
    patch(parts.stepper, stepper(session));
    this.#drawCurtain(state);
    this.log.show();
    review.show();
    const due = !table.result && (state.turn || state.you.handover !== null);
    setTitle(due ? "● Your turn" : "", table.title);
  }

  /** @param {State} state */
  #drawCurtain(state) {
    const { curtain: frame } = this.#parts;
    const wasOpen = !frame.firstChild;
    patch(frame, curtain(this.session, state));
    if (wasOpen) frame.querySelector("button")?.focus();
  }

  /**
   * @param {State} state
   * @param {State | null} before
   */
  arrived(state, before) {
    const { table, you } = state;
    const secret = secretOf(table.id);
    if (secret && table.rematch) keep({ id: table.rematch, secret });
    if (!you.invitation) document.querySelector("dialog.invitation")?.remove();
    if (!before) return this.#sitDown(state);
    if (table.rematch && !before.table.rematch) {
      if (secret) go(`#/table/${table.rematch}`);
    } else if (table.result && !before.table.result) this.#parts.curtain.before(ribbon(state));
    else if (state.branch !== before.branch) toast("The move was taken back.");
    else if (before.table.proposal && !table.proposal) toast("That was declined or withdrawn.");
  }

  /** @param {State} state */
  #sitDown({ table, you }) {
    const { board } = this.session;
    board.focus();
    requestAnimationFrame(() => board.drawing.tray.scrollIntoView({ block: "nearest" }));
    if (you.invitation && you.host && !table.result) invite(this.session.session);
  }

  /** @param {string} text */
  say(text) {
    const { voice } = this.#parts;
    if (text) voice.append(h("p", {}, text));
    if (voice.children.length > SAYINGS_KEPT) voice.firstElementChild?.remove();
  }

  /** @param {number} code */
  refused(code) {
    forget(this.session.table.id);
    const seatless = "This device no longer has a seat at that table. Reload the page to watch.";
    fill(this.root, deadEnd(code === WRONG_SECRET ? seatless : "That table is gone."));
  }
}
