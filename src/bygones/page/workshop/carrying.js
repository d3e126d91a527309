/** Boards on their way into this browser and out of it. */

import { request } from "../api.js";
import { download } from "../dom.js";
import { t } from "../words.js";
import { allBoards, boardWith, FORMAT, fileOf, keep, nameOf, newBoard, revised } from "./shelf.js";

/** @import {Draft} from "./draft.js" */
/** @import {Shelved} from "./shelf.js" */

/** More than a browser stores, so that any shelf that was saved opens. */
const MOST_BYTES = 30_000_000;
const MOST_BOARDS = 20_000;
/** Safari takes no address of more than 80,000 characters. */
const LONGEST_ADDRESS = 60_000;

/**
 * A board's address holds a copy of it. A browser that erases its storage keeps its tabs, history and
 * bookmarks, so any of those brings the board back.
 * @param {Shelved} board
 */
export function addressFor(board) {
  const plain = `#/workshop/${board.game}/${board.id}`;
  const shelf = JSON.stringify({ format: FORMAT, shelf: [essentials(board)] });
  const address = `${plain}?${new URLSearchParams({ changed: String(board.changed), shelf })}`;
  return address.length > LONGEST_ADDRESS ? plain : address;
}

/**
 * Put the board in an address on the shelf, unless that has it as new. Returns whether it did.
 * @param {import("../router.js").Visit} visit
 */
export function recover({ parts: [game, id], query }) {
  const copy = query.get("shelf");
  const changed = Math.min(Number(query.get("changed")) || 0, Date.now() / 1000);
  const stored = id ? boardWith(id) : undefined;
  if (!id || !copy || (stored && (stored.changed >= changed || stored.game !== game))) return false;
  const [{ draft, players, options }] = readShelf(copy);
  const board = stored ? revised(stored, draft) : newBoard(game, draft);
  keep({ ...board, id, changed, players, options });
  return true;
}

/** @param {Shelved} board */
function essentials({ game, draft, players, options }) {
  return { game, draft, players, options };
}

/** Every board of every game, finished or not, but for those in the bin. */
export function downloadShelf() {
  const boards = allBoards()
    .filter((board) => !board.removed)
    .map(essentials);
  const text = JSON.stringify({ format: FORMAT, shelf: boards }, null, 1);
  download("bygones-shelf.json", new Blob([text], { type: "application/json" }));
}

/**
 * Put a board file, or all of a downloaded shelf, on the shelf. None is put there twice.
 * @param {Blob} file
 * @returns {Promise<Shelved[]>}
 */
export async function shelve(file) {
  if (file.size > MOST_BYTES) throw new Error(t("the file is over the limit of 30 MB"));
  const text = (await file.text()).trim();
  if (text.startsWith("{")) {
    const there = new Map(allBoards().map((it) => [JSON.stringify([it.game, it.draft]), it]));
    return readShelf(text).map(({ game, draft, players, options }) => {
      const twin = there.get(JSON.stringify([game, draft]));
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
  if (format > FORMAT) throw new Error(t("this shelf needs a newer Bygones"));
  if (!Array.isArray(shelf)) throw new Error(t("this is neither a board file nor a shelf"));
  if (!shelf.length) throw new Error(t("this shelf has no boards"));
  const most = MOST_BOARDS;
  if (shelf.length > most) throw new Error(t("a shelf has at most {most} boards", { most }));
  const bad = shelf.findIndex(
    (board) => typeof board?.game !== "string" || board.draft?.constructor !== Object,
  );
  if (bad >= 0) {
    throw new Error(t("board {number} of this shelf has no game or no draft", { number: bad + 1 }));
  }
  return shelf;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(t("this shelf is damaged or cut short; download it again"));
  }
}

/**
 * @param {Draft} one
 * @param {Draft} other
 */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
