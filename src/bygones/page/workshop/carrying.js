/** Boards on their way into this browser and out of it. */

import { request } from "../api.js";
import { download } from "../dom.js";
import { allBoards, FORMAT, fileOf, keep, nameOf, newBoard } from "./shelf.js";

/** @import {Draft} from "./draft.js" */
/** @import {Shelved} from "./shelf.js" */

const MOST_BYTES = 2_000_000;
const MOST_BOARDS = 500;

/** Every board of every game, finished or not, but for those in the bin. */
export function downloadShelf() {
  const boards = allBoards()
    .filter((board) => !board.removed)
    .map(({ game, draft, players, options }) => ({ game, draft, players, options }));
  const text = JSON.stringify({ format: FORMAT, shelf: boards }, null, 1);
  download("bygones-shelf.json", new Blob([text], { type: "application/json" }));
}

/**
 * Put a board file, or all of a downloaded shelf, on the shelf. None is put there twice.
 * @param {Blob} file
 * @returns {Promise<Shelved[]>}
 */
export async function shelve(file) {
  if (file.size > MOST_BYTES) throw new Error("the file is over the limit of 2 MB");
  const text = (await file.text()).trim();
  if (text.startsWith("{")) {
    const there = allBoards();
    return readShelf(text).map(({ game, draft, players, options }) => {
      const twin = there.find((other) => other.game === game && isSame(other.draft, draft));
      return keep({ ...(twin ?? { ...newBoard(game, draft), players, options }), removed: false });
    });
  }
  const { game, draft } = await request("workshop/open", file);
  // What was typed and what the server wrote differ in form, so compare by way of the server.
  for (const other of allBoards()) {
    if (other.game !== game || other.removed || nameOf(other.draft) !== nameOf(draft)) continue;
    if (isSame(other.draft, draft)) return [other];
    if ((await fileOf(other.id).catch(() => "")).trim() === text) return [other];
  }
  return [keep(newBoard(game, draft))];
}

/**
 * @param {string} text
 * @returns {Pick<Shelved, "game" | "draft" | "players" | "options">[]}
 */
function readShelf(text) {
  const { format, shelf } = parsed(text);
  if (format > FORMAT) throw new Error(`shelf format ${format} needs a newer Bygones`);
  if (!Array.isArray(shelf)) throw new Error("this is neither a board file nor a shelf");
  if (!shelf.length) throw new Error("this shelf has no boards");
  if (shelf.length > MOST_BOARDS) throw new Error(`a shelf has at most ${MOST_BOARDS} boards`);
  const bad = shelf.findIndex(
    (board) => typeof board?.game !== "string" || board.draft?.constructor !== Object,
  );
  if (bad >= 0) throw new Error(`board ${bad + 1} of this shelf has no game or no draft`);
  return shelf;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error("this shelf is damaged or cut short; download it again");
  }
}

/**
 * @param {Draft} one
 * @param {Draft} other
 */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
