/** The buttons beside the game, and the menu of those that are needed less often. */

import { addressOf } from "../choice.js";
import { ask, messageOf, openDialog, toast } from "../dialog.js";
import { button, download, h } from "../dom.js";
import { icon } from "../icons.js";
import { choices } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { offerKit } from "../printing.js";
import { go } from "../router.js";
import { nameOf } from "../words.js";
import { showFairness } from "./fairness.js";
import { invite } from "./inviting.js";
import { recordOf, step } from "./stepping.js";
import { typeMove } from "./typing.js";
import { howToPlay } from "./why.js";

/** @import {Game} from "../catalogue.js" */
/** @import {IconName} from "../icons.js" */
/** @import {Showing as Session} from "./showing.js" */

const PACES = { "1.0": "Steady", 0.5: "Brisk", "0.0": "Instant" };

/**
 * @param {Session} session
 * @param {Game} game
 */
export function actions(session, game) {
  const can = session.state?.you.can ?? [];
  const now = !session.offline && !session.moment;
  /** @type {(name: IconName, label: string, act: () => unknown, open?: boolean) => HTMLElement} */
  const action = (name, label, act, open = true) =>
    button([icon(name), label], act, { class: "quiet", "aria-disabled": !open && "true" });
  const hint = () => session.hint();
  const takeBack = () => propose(session, "takeback");
  const playing = !session.table.result && Boolean(session.state?.you.seats.length);
  return [
    playing && action("hint", "Hint", hint, now && can.includes("hint") && !session.acting),
    playing && action("undo", "Take back", takeBack, now && can.includes("takeback")),
    game.parts.includes("rulebook") && action("book", "Rules", () => howToPlay(session.choice)),
    action("more", "More", () => menu(session, game)),
  ];
}

/**
 * What can be done once the game is over.
 * @param {Session} session
 * @param {(() => unknown) | null} review Opens the review; null once it is open.
 */
export function afterwards(session, review) {
  const { table, state, moment, acting } = session;
  if (!table.result || !state || moment || acting) return null;
  const rematch = () => propose(session, "rematch");
  return [
    state.you.can.includes("rematch") && button("Rematch", rematch, { class: "primary" }),
    review && state.you.can.includes("review") && button([icon("chart"), "Review"], review),
    button("New game", () => go(addressOf("new", session.choice))),
  ];
}

/**
 * @param {Session} session
 * @param {Game} game
 */
function menu(session, game) {
  const { state, table, choice } = session;
  const can = state?.you.can ?? [];
  /** @type {(name: IconName, label: string, act: () => unknown) => HTMLElement} */
  const item = (name, label, act) =>
    button([icon(name), label], () => {
      dialog.close();
      act();
    });
  const setPace = (/** @type {string} */ pace) => remember("pace", Number(pace));
  const dialog = openDialog(
    "At this table",
    h(
      "div",
      { class: "menu" },
      state?.turn && item("keys", "List or type moves", () => typeMove(session)),
      session.length > 0 && item("back", "Look back", () => step(session, -1)),
      item("link", state?.you.invitation ? "Invite" : "Share", () => invite(session.session)),
      item("download", "Download the record", () => saveRecord(session)),
      game.parts.includes("kit") && item("print", "Print a kit", () => offerKit(choice)),
      game.chance &&
        !table.own_dice &&
        item("eye", "Are the spins fair?", () => showFairness(table)),
      can.includes("draw") && item("draw", "Offer a draw", () => offerDraw(session)),
      can.includes("resign") && item("flag", "Resign", () => resign(session)),
    ),
    choices("Pace of play", PACES, recall("pace", 1).toFixed(1), setPace),
  );
}

/**
 * @param {Session} session
 * @param {string} kind
 * @param {number} [seat]
 */
function propose(session, kind, seat) {
  session.playback.skip();
  return session.ask({ type: "propose", kind, seat });
}

/** @param {Session} session */
async function offerDraw(session) {
  const effect = "The game ends with no winner, if everyone who is not at this device agrees.";
  if (await ask("Offer a draw?", effect, "Offer a draw")) propose(session, "draw");
}

/** @param {Session} session */
async function resign(session) {
  if (!session.state) return;
  const { you, frame, table } = session.state;
  const seat = you.seats.includes(frame.view.turn) ? frame.view.turn : you.seats[0];
  const warning = `${nameOf(table.seats[seat])} gives up this game.`;
  if (await ask("Resign?", warning, "Resign")) propose(session, "resign", seat);
}

/** @param {Session} session */
async function saveRecord({ table }) {
  try {
    download(`${table.game}-${table.id}.txt`, await (await recordOf(table.id)).blob());
  } catch (error) {
    toast(messageOf(error));
  }
}
