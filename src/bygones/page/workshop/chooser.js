/** The card that shows the shelf: which board is being worked on, and the others. */

import { ask } from "../dialog.js";
import { button, h } from "../dom.js";
import { ago, t } from "../words.js";
import { downloadShelf } from "./carrying.js";
import { allBoards, destroy, isUnsaved, keep, nameOf, newBoard } from "./shelf.js";

/** @import {Shelved} from "./shelf.js" */

const LONGEST_NAME = 60;

/**
 * @param {() => Shelved} current
 * @param {(board?: Shelved) => unknown} open With none, whichever was changed last.
 */
export function chooser(current, open) {
  const board = current();
  const stored = allBoards().filter(({ game }) => game === board.game);
  const isStored = stored.some(({ id }) => id === board.id);
  /** @param {Shelved} other */
  const option = ({ id, draft, changed }) =>
    h("option", { value: id, selected: id === board.id }, `${nameOf(draft)} · ${ago(changed)}`);
  const binned = stored.filter(({ removed }) => removed);
  const list = h(
    "select",
    { "aria-label": t("Board on the shelf"), "data-key": "shelf" },
    !isStored && h("option", { selected: true }, nameOf(board.draft)),
    stored.filter(({ removed }) => !removed).map(option),
    binned.length > 0 && h("optgroup", { label: t("In the bin") }, binned.map(option)),
  );
  list.addEventListener("change", () => open(allBoards().find(({ id }) => id === list.value)));

  function copy() {
    const { game, draft, players, options } = current();
    const name = unusedName(game, nameOf(draft));
    open(keep({ ...newBoard(game, { ...draft, name }), players, options }));
  }

  async function deleteForGood() {
    const name = nameOf(current().draft);
    const warning = t("“{name}” and its history will be gone.", { name });
    if (!(await ask(t("Delete this board?"), warning, t("Delete it")))) return;
    destroy(board.id);
    open();
  }

  const bin = (/** @type {boolean} */ removed) => () => open(keep({ ...current(), removed }));
  const uses = board.removed
    ? [button(t("Put it back"), bin(false)), button(t("Delete for good"), deleteForGood)]
    : [button(t("Copy"), copy), button(t("Remove"), bin(true), { disabled: !isStored })];
  const takeAway = button(t("Save the shelf"), downloadShelf, {
    disabled: !stored.length,
  });
  return [
    h("h2", {}, t("Your shelf")),
    list,
    board.removed && h("p", { class: "notice" }, t("This board is in the bin.")),
    stored.some(({ id }) => isUnsaved(id)) &&
      h(
        "p",
        { class: "problem", role: "alert" },
        t("This browser's storage is full or barred. Save the shelf before you close this tab."),
      ),
    h("div", { class: "row" }, uses, takeAway),
  ];
}

/**
 * @param {string} game
 * @param {string} wanted
 * @param {string} [except] The id of a board whose name may be taken.
 */
export function unusedName(game, wanted, except) {
  const others = allBoards().filter((board) => board.game === game && board.id !== except);
  const taken = new Set(others.map(({ draft }) => nameOf(draft)));
  const stem = wanted.replace(/ \(\d+\)$/, "").slice(0, LONGEST_NAME - 6);
  let name = wanted;
  for (let n = 2; taken.has(name); n++) name = `${stem} (${n})`;
  return name;
}
