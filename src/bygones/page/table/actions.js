/** The row of buttons at the foot of the table, and the menu of what is needed less often. */

import { addressOf } from "../choice.js";
import { messageOf, openDialog, toast } from "../dialog.js";
import { button, download, h } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, choices } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { offerKit } from "../printing.js";
import { go } from "../router.js";
import { soundSwitch } from "../sound.js";
import { offerCorrection } from "./dice.js";
import { tool } from "./frame.js";
import { typeMove } from "./typing.js";
import { howToPlay } from "./why.js";

/** @import {Game} from "../catalogue.js" */
/** @import {IconName} from "../icons.js" */
/** @import {Online} from "../online/online.js" */
/** @import {Showing} from "./showing.js" */

const PACES = { "1.0": "Steady", 0.5: "Brisk", "0.0": "Instant" };

/**
 * @param {Showing} showing
 * @param {Online} online
 * @param {Game} game
 */
export function actions(showing, online, game) {
  const { state, table, session, moment, acting } = showing;
  const { can = [], seats = [] } = state?.you ?? {};
  const now = !session.offline && !moment;
  const playing = !table.result && seats.length > 0;
  const takeBack = () => {
    showing.playback.skip();
    online.propose("takeback");
  };
  return [
    playing &&
      table.hints &&
      tool("hint", "Hint", () => showing.hint(), now && can.includes("hint") && !acting),
    playing && tool("undo", "Take back", takeBack, now && can.includes("takeback")),
    game.parts.includes("rulebook") && tool("book", "Rules", () => howToPlay(session.choice)),
  ];
}

/** @param {Showing} showing */
export function stepper(showing) {
  const { number, story } = showing;
  /** @type {(name: IconName, label: string, act: () => unknown, end: number) => HTMLElement} */
  const key = (name, label, act, end) => {
    const state = { "aria-label": label, "aria-disabled": number === end && "true" };
    return button(icon(name), act, { class: `quiet ${name}`, ...state });
  };
  return [
    key("first", "Go to the start", () => showing.lookAt(0), 0),
    key("back", "Step back", () => showing.step(-1), 0),
    key("forward", "Step forward", () => showing.step(1), story.length),
    key("last", "Go to the present", () => showing.returnToPresent(), story.length),
  ];
}

/**
 * What can be done from an earlier position, or once the game is over.
 * @param {Showing} showing
 * @param {Online} online
 */
export function sequels(showing, online) {
  const { moment, result, state, remark, session } = showing;
  if (moment) return !remark && button("Play on from here", () => online.playOn(showing.number));
  if (!result) return null;
  if (!state?.you.can.includes("rematch"))
    return button("New game", () => go(addressOf("new", session.choice)));
  return button("Rematch", () => online.propose("rematch"), { class: "primary" });
}

/**
 * @param {Showing} showing
 * @param {Online} online
 * @param {Game} game
 */
export function menu(showing, online, game) {
  const { state, table, session, story, moment } = showing;
  const { spectators } = session.presence;
  const { choice } = session;
  /** @type {(name: IconName, label: string, act: () => unknown) => HTMLElement} */
  const item = (name, label, act) =>
    button([icon(name), label], () => {
      dialog.close();
      act();
    });
  const analyse = async () => {
    const { analyseTable } = await import("../analysis/entering.js");
    analyseTable(session, showing.number);
  };
  const setPace = (/** @type {string} */ pace) => remember("pace", Number(pace));
  const lamp = document.getElementById("lamp");
  const dark = lamp?.getAttribute("aria-pressed") === "true";
  const facts = [
    table.board_name && `Board: ${table.board_name}.`,
    ...table.house_rules,
    spectators && `${spectators} watching.`,
  ];
  const dialog = openDialog(
    table.title,
    facts.some(Boolean) && h("p", { class: "faint" }, facts.filter(Boolean).join(" ")),
    h(
      "div",
      { class: "menu" },
      item("home", "All games", () => go("#/")),
      table.result && item("play", "New game", () => go(addressOf("new", choice))),
      game.parts.includes("rulebook") &&
        (moment || table.result) &&
        item("book", "How to play", () => howToPlay(choice)),
      moment && item("play", "Play on from here", () => online.playOn(showing.number)),
      !moment && story.length > 0 && item("back", "Look back", () => showing.step(-1)),
      !moment &&
        Boolean(state?.turn?.gestures.length) &&
        item("keys", "List or type moves", () => typeMove(showing)),
      Boolean(state?.you.entries.length) &&
        item("pencil", "Correct an entry", () => offerCorrection(showing)),
      state?.you.can.includes("analyse") && item("chart", "Analyse", analyse),
      item("download", "Download the record", () => saveRecord(session)),
      game.parts.includes("kit") && item("print", "Print a kit", () => offerKit(choice)),
      online.menuItems().map(({ icon, label, act }) => item(icon, label, act)),
    ),
    choices("Pace of play", PACES, recall("pace", 1).toFixed(1), setPace),
    h(
      "div",
      { class: "switches" },
      soundSwitch(),
      checkbox("Dark colours", "", dark, () => lamp?.click()),
    ),
  );
}

/** @param {import("./session.js").Session} session */
async function saveRecord(session) {
  const { game, id } = session.table;
  try {
    download(`${game}-${id}.txt`, await session.record());
  } catch (error) {
    toast(messageOf(error));
  }
}
