/**
 * The boards that this browser keeps. Each has a key of its own, and every change starts from what
 * is stored at that moment, so one tab never overwrites the work of another.
 */

import { request } from "../api.js";
import { makeLasting } from "../lasting.js";
import { t } from "../words.js";
import { stepBetween, stepped, trimmed } from "./history.js";

/** @import {Choice} from "../choice.js" */
/** @import {Draft} from "./draft.js" */
/** @import {Step} from "./history.js" */

/**
 * @typedef {object} Shelved
 * @property {number} format
 * @property {string} id
 * @property {string} game
 * @property {Draft} draft
 * @property {number} changed In Unix seconds.
 * @property {Step[]} undo Steps on the JSON of `draft`, the newest last.
 * @property {Step[]} redo
 * @property {number} [players] With `options`, how it was last tried.
 * @property {Choice["options"]} [options]
 * @property {boolean} [untouched] It is as it began, so another start may take its place.
 * @property {boolean} [removed] It waits in the bin.
 */

export const FORMAT = 1;
const KEY = "bygones.v1.shelf.";
const FIRST_RELEASE_KEY = "bygones.v1.workshop.";

/** @type {Map<string, string>} Boards that storage refused. They last until the tab closes. */
const unsaved = new Map();

/**
 * A game's boards, the last changed first.
 * @param {string} game
 */
export function boardsOf(game) {
  return allBoards()
    .filter((board) => board.game === game && !board.removed)
    .map(({ id, draft, changed }) => ({ id, name: nameOf(draft), changed }));
}

/**
 * A board's file, for `Choice.board`. Throws a message fit to show if the board has a mistake.
 * @param {string} id
 * @returns {Promise<string>}
 */
export async function fileOf(id) {
  const shelved = boardWith(id);
  if (!shelved) throw new Error(t("That board is no longer on the shelf."));
  const { board, mistakes } = await check(shelved);
  if (board) return board;
  const name = nameOf(shelved.draft);
  const reason = mistakes[0].message;
  throw new Error(
    t("“{name}” is not finished: {reason}. Mend it in the workshop.", { name, reason }),
  );
}

/**
 * The name in a board file that the server wrote.
 * @param {string} file
 * @returns {string}
 */
export function nameIn(file) {
  try {
    return JSON.parse(file.match(/^name = (".*")$/m)?.[1] ?? "");
  } catch {
    return t("Your own board");
  }
}

/** @param {Draft} draft */
export function nameOf(draft) {
  return String(draft.name ?? "").trim() || t("Untitled");
}

/**
 * A board's name as part of a file's name.
 * @param {string} name
 */
export function fileNameOf(name) {
  return (name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["board"]).join("-").toLowerCase();
}

/**
 * What the server makes of a board: `docs/workshop.md` has the answer's form.
 * @param {Pick<Shelved, "game" | "draft" | "players" | "options">} board
 * @param {AbortSignal} [signal]
 */
export function check({ game, draft: { kept: _, ...draft }, players = 2, options = {} }, signal) {
  const { board: __, ...rules } = options;
  return request("workshop/check", { game, players, rules, draft }, { signal });
}

/** Of every game, those in the bin too, the last changed first. */
export function allBoards() {
  migrate();
  const ids = new Set([...namesUnder(KEY), ...unsaved.keys()]);
  return [...ids].flatMap((id) => boardWith(id) ?? []).sort((a, b) => b.changed - a.changed);
}

/**
 * @param {string} id
 * @returns {Shelved | undefined}
 */
export function boardWith(id) {
  const board = parsed(() => unsaved.get(id) ?? localStorage.getItem(KEY + id));
  return board?.format === FORMAT && board.draft ? board : undefined;
}

/**
 * A board that is not on the shelf until it is given to `keep`.
 * @param {string} game
 * @param {Draft} draft
 * @returns {Shelved}
 */
export function newBoard(game, draft) {
  const id = Date.now().toString(36) + Math.random().toString(36).slice(2, 8);
  return { format: FORMAT, id, game, draft, changed: Date.now() / 1000, undo: [], redo: [] };
}

/** @param {Shelved} board */
export function keep(board) {
  const text = JSON.stringify(board);
  makeLasting();
  try {
    localStorage.setItem(KEY + board.id, text);
    unsaved.delete(board.id);
  } catch {
    unsaved.set(board.id, text);
  }
  return board;
}

/**
 * Whether a board will be gone when this tab closes, because storage is full or barred.
 * @param {string} id
 */
export function isUnsaved(id) {
  return unsaved.has(id);
}

/** @param {string} id */
export function destroy(id) {
  unsaved.delete(id);
  parsed(() => localStorage.removeItem(KEY + id));
}

/**
 * A board with another draft, which Undo takes back.
 * @param {Shelved} board
 * @param {Draft} draft
 * @param {boolean} [joined] One Undo takes back both this and the change before it.
 * @returns {Shelved}
 */
export function revised(board, draft, joined = false) {
  const [old, text] = [JSON.stringify(board.draft), JSON.stringify(draft)];
  if (text === old) return board;
  const undo = [...board.undo];
  const last = joined && undo.pop();
  undo.push(stepBetween(text, last ? stepped(old, last) : old));
  const changed = Date.now() / 1000;
  return { ...board, draft, changed, undo: trimmed(undo), redo: [], untouched: false };
}

/**
 * A board one step back or forward in its history.
 * @param {Shelved} board
 * @param {"undo" | "redo"} way
 * @returns {Shelved}
 */
export function retraced(board, way) {
  const steps = [...board[way]];
  const step = steps.pop();
  if (!step) return board;
  const old = JSON.stringify(board.draft);
  const text = stepped(old, step);
  const back = way === "undo" ? "redo" : "undo";
  const history = { [way]: steps, [back]: [...board[back], stepBetween(text, old)] };
  return { ...board, ...history, draft: JSON.parse(text), changed: Date.now() / 1000 };
}

/**
 * Listen for what other tabs may have changed. A tab that slept has heard nothing, so waking counts.
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export function watchShelf(listener, signal) {
  addEventListener("storage", ({ key }) => (!key || key.startsWith(KEY)) && listener(), { signal });
  addEventListener("pageshow", listener, { signal });
  document.addEventListener("visibilitychange", listener, { signal });
}

/** The first release kept one draft for each game, and the one before it for Undo. */
function migrate() {
  for (const game of namesUnder(FIRST_RELEASE_KEY)) {
    const old = parsed(() => localStorage.getItem(FIRST_RELEASE_KEY + game));
    if (!old?.draft) continue;
    const { draft, before = draft, players, options } = old;
    const sameBoard = nameOf(before) === nameOf(draft);
    const earlier = { ...newBoard(game, before), players, options };
    const boards = sameBoard
      ? [revised(earlier, draft)]
      : [
          { ...earlier, changed: earlier.changed - 1 },
          { ...newBoard(game, draft), players, options },
        ];
    // Where storage is full the old key stays, so the ids must be the same on the next try.
    const mark = `${game}-${checksum(JSON.stringify(old))}`;
    const ids = boards.map((board, n) => {
      const id = `${mark}-${n}`;
      return (boardWith(id) ?? keep({ ...board, id })).id;
    });
    if (!ids.some(isUnsaved)) localStorage.removeItem(FIRST_RELEASE_KEY + game);
  }
}

/** @param {string} text */
function checksum(text) {
  let sum = 0;
  for (let n = 0; n < text.length; n++) sum = (Math.imul(sum, 31) + text.charCodeAt(n)) >>> 0;
  return sum.toString(36);
}

/** @param {string} prefix */
function namesUnder(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

/**
 * Even to look at `localStorage` throws where it is barred.
 * @param {() => unknown} read
 * @returns {any}
 */
function parsed(read) {
  try {
    return JSON.parse(String(read()));
  } catch {
    return undefined;
  }
}
