/** What is needed less often on the analysis board. */

import { send, setupOf } from "../api.js";
import { addressOf } from "../choice.js";
import { messageOf, openDialog, toast } from "../dialog.js";
import { button, download, h, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox } from "../inputs.js";
import { remember } from "../memory.js";
import { linkBox, reach } from "../online/sharing.js";
import { Scores } from "../table/sheets.js";
import { t } from "../words.js";
import { startingAt, studyAddress } from "./address.js";

/** @import {Choice} from "../choice.js" */
/** @import {IconName} from "../icons.js" */
/** @import {Analysis} from "./analysis.js" */

/** @param {Analysis} analysis */
export function menu(analysis) {
  const { game, choice, moves, listing, address } = analysis;
  const { node, stage } = moves;
  const { position, frame } = stage;
  const { scene } = frame;
  const here = startingAt(choice, position ?? null);
  /** @type {(name: IconName, label: string, act: () => unknown) => HTMLElement} */
  const item = (name, label, act) =>
    button([icon(name), label], () => {
      dialog.close();
      act();
    });
  const write = (/** @type {boolean} */ notation) => {
    remember(`analysis.notation.${game.id}`, notation);
    listing.notation = notation;
    analysis.draw(moves.node, true);
  };
  const dialog = openDialog(
    t("Analysis of {game}", { game: game.title }),
    h(
      "div",
      { class: "menu" },
      item("home", t("All games"), () => address.leaveFor("#/")),
      node.branch &&
        item("undo", t("Back to the main line"), () => moves.goTo(node.branch?.parent)),
      node.branch && item("tick", t("Make this the main line"), () => moves.promote()),
      node.parent && item("close", t("Delete from here"), () => moves.prune()),
      moves.pruned && item("redo", t("Undo the deletion"), () => moves.unprune()),
      position &&
        item("pencil", t("Edit the position"), () =>
          address.leaveFor(studyAddress("editor", { choice: here })),
        ),
      position &&
        !frame.view.winners &&
        item("play", t("Play from here"), () => address.leaveFor(addressOf("new", here))),
      scene &&
        scene.sheets.length + scene.aside.length > 0 &&
        item("pad", scene.sheets[0]?.title ?? t("Scores"), () => showSheets(analysis, scene)),
      item("share", t("Share"), () =>
        share(position ? here : null, studyAddress("analysis", analysis.study)),
      ),
      item("download", t("Download this line"), () => saveRecord(analysis)),
    ),
    checkbox(t("Notation"), t("Write moves as a record does."), listing.notation, write),
  );
}

/**
 * @param {Analysis} analysis
 * @param {import("../board/types.js").Scene} scene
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
