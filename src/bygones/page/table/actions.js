/** The row of buttons at the foot of the table, and the menu of what is needed less often. */

import { addressOf } from "../choice.js";
import { menuButtons, messageOf, openDialog, toast } from "../dialog.js";
import { button, download, h } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, choices } from "../inputs.js";
import { chooseLanguage, languages } from "../languages.js";
import { recall, remember } from "../memory.js";
import { offerKit } from "../printing.js";
import { go } from "../router.js";
import { soundSwitch } from "../sound.js";
import { t } from "../words.js";
import { offerCorrection } from "./dice.js";
import { showFairness } from "./fairness.js";
import { tool } from "./frame.js";
import { caughtUp, feedbackOf, isCaughtUp, isOver, numberOf } from "./model.js";
import { offerDraw, resign } from "./offers.js";
import { playOn } from "./playing_on.js";
import { rulesOf } from "./terms.js";
import { tipSwitch } from "./tips.js";
import { typeMove } from "./typing.js";
import { howToPlay } from "./why.js";

/** @import {IconName} from "../icons.js" */
/** @import {Store} from "./store.js" */
/** @import {TableView} from "./table.js" */

const PACES = { "1.0": t("Steady"), 0.5: t("Brisk"), "0.0": t("Instant") };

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
      tool("hint", t("Hint"), () => store.hint(), now && can("hint") && isCaughtUp(model)),
    playing &&
      !table.ladder?.rated &&
      tool("undo", t("Take back"), takeBack, now && can("takeback"), { "data-about": branch }),
    game.parts.includes("rulebook") && tool("book", t("Rules"), () => howToPlay(store.choice)),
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
    key("first", t("Go to the start"), () => store.lookAt(0), 0),
    key("back", t("Step back"), () => store.step(-1), 0),
    key("forward", t("Step forward"), () => store.step(1), told),
    key("last", t("Go to the present"), () => store.lookAt(Infinity), told),
  ];
}

/**
 * What can be done from an earlier position, or once the game is over.
 * @param {Store} store
 */
export function waysOn(store) {
  const { model } = store;
  const { table, you } = model.state;
  if (model.past) return !feedbackOf(model) && button(t("Play on from here"), () => playOn(store));
  if (!isOver(model) || table.proposal || table.rematch) return null;
  const climb = () => go(`#/ladder/${table.game}`);
  if (table.ladder && you.host) return button(t("Ladder"), climb, { class: "primary" });
  const rematch = () => store.ask({ type: "propose", kind: "rematch" });
  if (you.can.includes("rematch")) return button(t("Rematch"), rematch, { class: "primary" });
  return button(t("New game"), () => go(addressOf("new", store.choice)));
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
  /** @type {import("../dialog.js").Item[]} */
  const items = [
    ["home", t("All games"), () => go("#/")],
    over && ["play", t("New game"), () => go(addressOf("new", choice))],
    has("rulebook") &&
      (over || past !== null) && ["book", t("How to play"), () => howToPlay(choice)],
    past !== null && ["play", t("Play on from here"), () => playOn(store)],
    !past && told > 0 && ["back", t("Look back"), () => store.step(-1)],
    hasMoves && ["keys", t("List or type moves"), () => typeMove(store, board)],
    you.entries.length > 0 && ["pencil", t("Correct an entry"), () => offerCorrection(store)],
    you.can.includes("analyse") && ["chart", t("Analyse"), analyse],
    ["download", t("Download the record"), () => saveRecord(store)],
    has("kit") && ["print", t("Print a kit"), () => offerKit(choice)],
    ...(online?.menuItems() ?? []),
    game.chance && !table.own_dice && ["eye", t("Are the spins fair?"), () => showFairness(store)],
    languages.length > 1 && ["globe", t("Language"), chooseLanguage],
    // Where the next spin can turn the game, nobody agrees to a draw.
    !game.chance && you.can.includes("draw") && ["draw", t("Offer a draw"), () => offerDraw(store)],
    you.can.includes("resign") && ["flag", t("Resign"), () => resign(store)],
  ];
  const setPace = (/** @type {string} */ pace) => remember("pace", Number(pace));
  const lamp = document.getElementById("lamp");
  const dark = lamp?.getAttribute("aria-pressed") === "true";
  const facts = [
    ...rulesOf(table),
    spectators > 0 &&
      t("{count:one=# person is|other=# people are} watching.", { count: spectators }),
  ];
  openDialog(
    table.title,
    h("p", { class: "faint" }, facts.filter(Boolean).join(" ")),
    h("div", { class: "menu" }, menuButtons(items)),
    choices(t("Pace of play"), PACES, recall("pace", 1).toFixed(1), setPace),
    h(
      "div",
      { class: "switches" },
      soundSwitch(),
      has("rulebook") && tipSwitch(store),
      checkbox(t("Dark colours"), "", dark, () => lamp?.click()),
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
