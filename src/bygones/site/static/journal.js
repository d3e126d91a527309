/**
 * The tables in IndexedDB, which every tab shares. This is a stored format, version 1:
 * `entries` has each change as `{table, version, at, change}`, and `keys` each table's secret.
 */

/** @typedef {[table: string, version: number, at: number, change: string]} Row */
/** @typedef {{table: string, version: number, at: number, change: string}} Entry */
/** @import {Key} from "../../page/protocol.js" */

const FORMAT = 1;

/** Tells other tabs `["outdated" | "deleted", table]`. */
export const news = new BroadcastChannel("bygones");

/** @type {Promise<IDBDatabase> | undefined} */
let opened;

/** It is opened again if the browser has closed it, as Safari does after a while. */
export function database() {
  opened ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("bygones", FORMAT);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("entries", { keyPath: ["table", "version"] });
      request.result.createObjectStore("keys", { keyPath: "id" });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const { result } = request;
      result.onclose = result.onversionchange = () => {
        result.close();
        opened = undefined;
      };
      resolve(result);
    };
  });
  opened.catch(() => {
    opened = undefined;
  });
  return opened;
}

/**
 * Do all of `work` or none of it. A write is on the disk by the time this ends.
 * @template Result
 * @param {IDBTransactionMode} mode
 * @param {(entries: IDBObjectStore, keys: IDBObjectStore) => Result | Promise<Result>} work It may
 *   await only `resultOf`.
 * @returns {Promise<Result>}
 */
export async function transact(mode, work) {
  const base = await database();
  const transaction = base.transaction(["entries", "keys"], mode, { durability: "strict" });
  const done = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("the write was given up"));
  });
  const working = (async () =>
    work(transaction.objectStore("entries"), transaction.objectStore("keys")))();
  // It has aborted already if a request has failed.
  working.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([working, done]))[0];
}

/**
 * @param {IDBRequest} request
 * @returns {Promise<any>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** The keys of a table's entries. @param {string} table */
export function entriesOf(table, after = -1) {
  return IDBKeyRange.bound([table, after + 1], [table, Infinity]);
}

/** As `bygones.service.Journal`. */
export const journal = {
  /**
   * @param {string} table
   * @param {number} after
   * @returns {Promise<Row[]>}
   */
  async read(table, after) {
    /** @type {Entry[]} */
    const found = await transact("readonly", (all) =>
      resultOf(all.getAll(entriesOf(table, after))),
    );
    return found.map(({ version, at, change }) => [table, version, at, change]);
  },

  /** @param {string[]} tables */
  async versions(tables) {
    const lasts = await transact("readonly", (all) =>
      Promise.all(tables.map((table) => resultOf(all.openKeyCursor(entriesOf(table), "prev")))),
    );
    return lasts.flatMap((last) => (last ? [last.key] : []));
  },

  /** @param {Row} row */
  async append([table, version, at, change]) {
    const isFree = await transact("readwrite", async (all) => {
      if (await resultOf(all.count([table, version]))) return false;
      // Storage that was cleared in mid-game must not take the rest as if all were there.
      if (version && !(await resultOf(all.count([table, version - 1]))))
        throw new DOMException("the table's earlier changes are gone", "NotFoundError");
      all.add({ table, version, at, change });
      return true;
    });
    if (isFree) news.postMessage(["outdated", table]);
    return isFree;
  },
};

/** @returns {Promise<Key[]>} */
export function storedKeys() {
  return transact("readonly", (_, keys) => resultOf(keys.getAll()));
}

/**
 * @param {Key[]} kept
 * @param {string[]} forgotten These tables are deleted, which makes room.
 */
export async function storeKeys(kept, forgotten = []) {
  await transact("readwrite", (entries, keys) => {
    for (const { id, secret } of kept) keys.put({ id, secret });
    for (const id of forgotten) {
      entries.delete(entriesOf(id));
      keys.delete(id);
    }
  });
  for (const id of forgotten) news.postMessage(["deleted", id]);
}
