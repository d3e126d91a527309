/** One file with all that this browser has stored. Opening it adds to what is there. */

import { keep, keys, remove, removedKeys, secretOf } from "../../page/keyring.js";
import { t } from "../../page/words.js";
import { news, resultOf, transact } from "./journal.js";

/** @import {Entry} from "./journal.js" */

const FORMAT = 1;
const MOST_MEGABYTES = 100;
const PREFIX = "bygones.v1.";
/** The keyring's own, which go into the file with their tables. */
const KEYRING = ["tables", "removed"];
const BOARDS = "shelf.";

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {string} [secret]
 * @property {boolean} [removed] From "Your games".
 * @property {[at: number, change: string][]} changes
 */

/**
 * @typedef {object} Backup
 * @property {number} bygones_backup Its format.
 * @property {Table[]} tables
 * @property {Record<string, unknown>} storage Boards, progress and settings, by their keys.
 */

export async function makeBackup() {
  const [tables, stored] = await transact("readonly", (entries, secrets) =>
    Promise.all([tablesIn(entries), resultOf(secrets.getAll())]),
  );
  const secrets = new Map([...stored, ...keys()].map(({ id, secret }) => [id, secret]));
  const removed = new Set(removedKeys().map(({ id }) => id));
  const names = Object.keys(localStorage).flatMap((key) =>
    key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [],
  );
  /** @type {Backup} */
  const backup = {
    bygones_backup: FORMAT,
    tables: tables.map((table) => ({
      ...table,
      secret: secrets.get(table.id),
      removed: removed.has(table.id),
    })),
    storage: Object.fromEntries(
      names.flatMap((name) => (KEYRING.includes(name) ? [] : [[name, storedAs(name)]])),
    ),
  };
  return new Blob([JSON.stringify(backup)], { type: "application/json" });
}

/**
 * @param {Blob} file
 * @returns {Promise<Backup>} It has been checked.
 */
export async function readBackup(file) {
  if (file.size > MOST_MEGABYTES * 1e6)
    throw new Error(t("That file is over the limit of {most} MB.", { most: MOST_MEGABYTES }));
  const backup = await new Response(file).json().catch(() => null);
  if (backup?.bygones_backup > FORMAT)
    throw new Error(t("That backup needs a newer Bygones. Reload this page, and try again."));
  const isWhole =
    backup?.bygones_backup === FORMAT &&
    backup.storage?.constructor === Object &&
    Array.isArray(backup.tables) &&
    backup.tables.every(isTable);
  if (!isWhole) throw new Error(t("That file is not a backup from Bygones, or it is damaged."));
  return backup;
}

/** @param {any} table */
function isTable(table) {
  const isChange = (/** @type {any} */ one) =>
    Number.isSafeInteger(one?.[0]) && typeof one[1] === "string";
  return (
    typeof table?.id === "string" &&
    /^[0-9a-f]{1,20}$/.test(table.id) &&
    (table.secret === undefined || /^[\w-]{22,48}$/.test(table.secret)) &&
    Array.isArray(table.changes) &&
    table.changes.length > 0 &&
    table.changes.every(isChange)
  );
}

/**
 * The keys at which the backup and this browser cannot both have their way.
 * @param {Backup} backup
 */
export function conflictsIn({ storage }) {
  return Object.keys(storage).filter((name) => {
    const [own, given] = [storedAs(name), storage[name]];
    return !name.startsWith(BOARDS) && !isSame(merged(own, given, true), merged(own, given, false));
  });
}

/**
 * A game or a board that has gone two ways is kept both ways.
 * @param {Backup} backup
 * @param {boolean} overrule Whether it has its way in a conflict.
 */
export async function restore({ tables, storage }, overrule) {
  const restored = await transact("readwrite", async (entries, secrets) => {
    const own = await tablesIn(entries);
    return tables.map((table) => {
      const twin = own.find((other) => agree(other, table));
      const id = twin?.id ?? (own.some((other) => other.id === table.id) ? newId() : table.id);
      for (const [version, [at, change]] of table.changes.entries())
        if (version >= (twin?.changes.length ?? 0)) entries.add({ table: id, version, at, change });
      if (table.secret) secrets.put({ id, secret: table.secret });
      return { ...table, id };
    });
  });
  for (const { id, secret, removed } of restored) {
    news.postMessage(["outdated", id]);
    if (!secret || (removed && secretOf(id))) continue;
    keep({ id, secret });
    if (removed) remove(id);
  }
  for (const [name, given] of Object.entries(storage)) {
    const own = storedAs(name);
    if (KEYRING.includes(name) || isSame(own, given)) continue;
    if (own && name.startsWith(BOARDS)) shelveBeside(given);
    else store(name, merged(own, given, overrule));
  }
}

/**
 * @param {IDBObjectStore} entries
 * @returns {Promise<Table[]>} The last played is last.
 */
async function tablesIn(entries) {
  /** @type {Map<string, Table>} */
  const tables = new Map();
  for (const { table, at, change } of /** @type {Entry[]} */ (await resultOf(entries.getAll()))) {
    if (!tables.has(table)) tables.set(table, { id: table, changes: [] });
    tables.get(table)?.changes.push([at, change]);
  }
  const played = (/** @type {Table} */ { changes }) => changes[changes.length - 1][0];
  return [...tables.values()].sort((a, b) => played(a) - played(b));
}

/**
 * Whether one is the other, or an earlier state of it. A first change has the table's own seed.
 * @param {Table} one
 * @param {Table} other
 */
function agree(one, other) {
  return one.changes.every(([, change], n) => change === (other.changes[n]?.[1] ?? change));
}

/** @param {any} board */
function shelveBeside(board) {
  const shelf = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + BOARDS));
  if (shelf.some((key) => isSame(storedAs(key.slice(PREFIX.length))?.draft, board?.draft))) return;
  const id = newId();
  store(BOARDS + id, { ...board, id });
}

/**
 * Things that are listed by id or by name, such as the sets of puzzles, are taken from both.
 * @param {any} own
 * @param {any} given
 * @param {boolean} overrule
 * @returns {unknown}
 */
function merged(own, given, overrule) {
  const isThing = (/** @type {any} */ it) => it?.constructor === Object;
  if ([own, given].every((list) => Array.isArray(list) && list.every((it) => it?.id))) {
    const ids = new Set(own.map((/** @type {any} */ it) => it.id));
    return [...own, ...given.filter((/** @type {any} */ it) => !ids.has(it.id))];
  }
  if ([own, given].every((named) => isThing(named) && Object.values(named).every(isThing)))
    return { ...own, ...given, ...(!overrule && own) };
  return overrule ? (given ?? own) : (own ?? given);
}

/** @param {string} name */
function storedAs(name) {
  try {
    return JSON.parse(String(localStorage.getItem(PREFIX + name)));
  } catch {
    return null;
  }
}

/**
 * Unlike `remember`, it fails if there is no room.
 * @param {string} name
 * @param {unknown} value
 */
function store(name, value) {
  localStorage.setItem(PREFIX + name, JSON.stringify(value));
}

/** @param {unknown} one @param {unknown} other */
function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

function newId() {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
