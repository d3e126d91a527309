/** What is needed less often on the analysis board. */

import { send, setupOf } from "../api.js";
import { addressOf } from "../choice.js";
import { menuButtons, messageOf, openDialog, toast } from "../dialog.js";
import { download, h, useStyle } from "../dom.js";
import { checkbox } from "../inputs.js";
import { remember } from "../memory.js";
import { linkBox, reach } from "../online/sharing.js";
import { Scores } from "../table/sheets.js";
import { t } from "../words.js";
import { startingAt, studyAddress } from "./address.js";

/** @import {Choice} from "../choice.js" */
/** @import {Analysis} from "./analysis.js" */

/** @param {Analysis} analysis */
export function menu(analysis) {
  const { game, choice, moves, listing, address } = analysis;
  const { node, stage } = moves;
  const { position, frame } = stage;
  const { scene } = frame;
  const here = startingAt(choice, position ?? null);
  const edit = () => address.leaveFor(studyAddress("editor", { choice: here }));
  const play = () => address.leaveFor(addressOf("new", here));
  const link = () => share(position ? here : null, studyAddress("analysis", analysis.study));
  const scored = scene && scene.sheets.length + scene.aside.length > 0;
  const buttons = menuButtons([
    ["home", t("All games"), () => address.leaveFor("#/")],
    node.branch && ["undo", t("Back to the main line"), () => moves.goTo(node.branch?.parent)],
    node.branch && ["tick", t("Make this the main line"), () => moves.promote()],
    node.parent && ["close", t("Delete from here"), () => moves.prune()],
    moves.pruned && ["redo", t("Undo the deletion"), () => moves.unprune()],
    position && ["pencil", t("Edit the position"), edit],
    position && !frame.view.winners && ["play", t("Play from here"), play],
    scored && ["pad", scene.sheets[0]?.title ?? t("Scores"), () => showSheets(analysis, scene)],
    ["share", t("Share"), link],
    ["download", t("Download this line"), () => saveRecord(analysis)],
  ]);
  const write = (/** @type {boolean} */ notation) => {
    remember(`analysis.notation.${game.id}`, notation);
    listing.notation = notation;
    analysis.draw(moves.node, true);
  };
  openDialog(
    t("Analysis of {game}", { game: game.title }),
    h("div", { class: "menu" }, buttons),
    checkbox(t("Notation"), t("Write moves as a record does."), listing.notation, write),
  );
}

/**
 * @param {Analysis} analysis
 * @param {import("../protocol.js").Scene} scene
 */
function showSheets({ board, game }, scene) {
  const scores = new Scores(board.drawing);
  scores.show(scene, "");
  openDialog(game.title, scores.element);
}

/**
 * @param {Choice | null} position
 * @param {string} [line] The address of the moves that lead there.
 */
export async function share(position, line) {
  const [{ base, warning }] = await Promise.all([reach(), useStyle("online/online")]);
  /** @type {(label: string, text: string) => HTMLElement} */
  const box = (label, text) =>
    h("div", { class: "field" }, h("span", {}, label), linkBox(label, text));
  const link = (/** @type {string} */ address) => new URL(address, base).href;
  openDialog(
    t("Share"),
    position &&
      box(t("Link to this position"), link(studyAddress("analysis", { choice: position }))),
    line && box(t("Link with the moves"), link(line)),
    position && box(t("The position as text"), String(position.options.position)),
    warning,
  );
}

/** @param {Analysis} analysis */
async function saveRecord({ choice, study: { tokens, names } }) {
  try {
    const record = await send("analysis/record", { ...setupOf(choice), tokens, names });
    download(`${choice.game}-analysis.txt`, await record.blob());
  } catch (error) {
    toast(messageOf(error));
  }
}
