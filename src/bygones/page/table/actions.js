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
import { showFairness } from "./fairness.js";
import { tool } from "./frame.js";
import { caughtUp, feedbackOf, isCaughtUp, isOver, numberOf } from "./model.js";
import { offerDraw, resign } from "./offers.js";
import { playOn } from "./playing_on.js";
import { rulesOf } from "./terms.js";
import { typeMove } from "./typing.js";
import { howToPlay } from "./why.js";

/** @import {IconName} from "../icons.js" */
/** @import {Store} from "./store.js" */
/** @import {TableView} from "./table.js" */

/** @typedef {[icon: IconName, label: string, act: () => unknown] | false} Item */

const PACES = { "1.0": "Steady", 0.5: "Brisk", "0.0": "Instant" };

/** @param {TableView} view */
export function actions({ store, game }) {
  const { model } = store;
  const { table, you, branch } = model.state;
  const playing = !isOver(model) && you.seats.length > 0;
  const can = (/** @type {typeof you.can[number]} */ action) => you.can.includes(action);
  const now = !model.offline && !model.past;
  const takeBack = () => {
    store.update(caughtUp(store.model));
    store.ask({ type: "propose", kind: "takeback", branch });
  };
  return [
    // Whoever may analyse a live game may have hints, so the button stays between their turns.
    playing &&
      (table.hints || can("hint") || can("analyse")) &&
      tool("hint", "Hint", () => store.hint(), now && can("hint") && isCaughtUp(model)),
    playing &&
      tool("undo", "Take back", takeBack, now && can("takeback"), { "data-about": branch }),
    game.parts.includes("rulebook") && tool("book", "Rules", () => howToPlay(store.choice)),
  ];
}

/** @param {Store} store */
export function stepper(store) {
  const [number, { told }] = [numberOf(store.model), store.model];
  /** @type {(name: IconName, label: string, act: () => unknown, end: number) => HTMLElement} */
  const key = (name, label, act, end) => {
    const state = { "aria-label": label, "aria-disabled": number === end && "true" };
    return button(icon(name), act, { class: `quiet ${name}`, ...state });
  };
  return [
    key("first", "Go to the start", () => store.lookAt(0), 0),
    key("back", "Step back", () => store.step(-1), 0),
    key("forward", "Step forward", () => store.step(1), told),
    key("last", "Go to the present", () => store.lookAt(Infinity), told),
  ];
}

/**
 * What can be done from an earlier position, or once the game is over.
 * @param {Store} store
 */
export function waysOn(store) {
  const { model } = store;
  const { table, you } = model.state;
  if (model.past) return !feedbackOf(model) && button("Play on from here", () => playOn(store));
  if (!isOver(model) || table.proposal || table.rematch) return null;
  const rematch = () => store.ask({ type: "propose", kind: "rematch" });
  if (you.can.includes("rematch")) return button("Rematch", rematch, { class: "primary" });
  return button("New game", () => go(addressOf("new", store.choice)));
}

/** @param {TableView} view */
export function menu({ store, game, board, online }) {
  const { model, choice } = store;
  const { past, told, spectators } = model;
  const { table, you, turn } = model.state;
  const [over, has] = [isOver(model), (/** @type {string} */ part) => game.parts.includes(part)];
  const analyse = async () => {
    const { analyseTable } = await import("../analysis/entering.js");
    analyseTable(store, numberOf(store.model));
  };
  const hasMoves = !past && isCaughtUp(model) && Boolean(turn?.gestures.length);
  /** @type {Item[]} */
  const items = [
    ["home", "All games", () => go("#/")],
    over && ["play", "New game", () => go(addressOf("new", choice))],
    has("rulebook") && (over || past !== null) && ["book", "How to play", () => howToPlay(choice)],
    past !== null && ["play", "Play on from here", () => playOn(store)],
    !past && told > 0 && ["back", "Look back", () => store.step(-1)],
    hasMoves && ["keys", "List or type moves", () => typeMove(store, board)],
    you.entries.length > 0 && ["pencil", "Correct an entry", () => offerCorrection(store)],
    you.can.includes("analyse") && ["chart", "Analyse", analyse],
    ["download", "Download the record", () => saveRecord(store)],
    has("kit") && ["print", "Print a kit", () => offerKit(choice)],
    ...(online?.menuItems() ?? []),
    game.chance && !table.own_dice && ["eye", "Are the spins fair?", () => showFairness(store)],
    you.can.includes("draw") && ["draw", "Offer a draw", () => offerDraw(store)],
    you.can.includes("resign") && ["flag", "Resign", () => resign(store)],
  ];
  const buttons = items.map((item) => {
    if (!item) return null;
    return button([icon(item[0]), item[1]], () => {
      dialog.close();
      item[2]();
    });
  });
  const setPace = (/** @type {string} */ pace) => remember("pace", Number(pace));
  const lamp = document.getElementById("lamp");
  const dark = lamp?.getAttribute("aria-pressed") === "true";
  const facts = [...rulesOf(table), spectators > 0 && `${spectators} watching.`];
  const dialog = openDialog(
    table.title,
    h("p", { class: "faint" }, facts.filter(Boolean).join(" ")),
    h("div", { class: "menu" }, buttons),
    choices("Pace of play", PACES, recall("pace", 1).toFixed(1), setPace),
    h(
      "div",
      { class: "switches" },
      soundSwitch(),
      checkbox("Dark colours", "", dark, () => lamp?.click()),
    ),
  );
}

/** @param {Store} store */
async function saveRecord(store) {
  try {
    // The table's id lets anyone watch, and a record gets passed on under its name.
    const day = new Date(1000 * store.table.created).toLocaleDateString("sv");
    download(`${store.table.game}-${day}.txt`, await store.record());
  } catch (error) {
    toast(messageOf(error));
  }
}
