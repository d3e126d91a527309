/**
 * The tables at which this browser has seats, and the secrets that hold them. Safari erases a site's
 * storage after a week without a visit but spares its cookies, so the server keeps a copy in one.
 */

import { request, send } from "./api.js";
import { recall, remember } from "./memory.js";

/** @import {Key} from "./protocol.js" */

/**
 * @typedef {object} Notes What else this browser remembers about a table.
 * @property {string} [invitation] One that was followed, for sitting down later.
 * @property {number} [read] The number of the last line of chat that was seen.
 * @property {boolean} [muted]
 * @property {number} [resigning] The seat whose resignation has not reached the server.
 * @property {string} [seal] The commitment to its spins, as first seen during the game.
 */

const IN_THE_COOKIE = 50;
const REMEMBERED = 200;

/** @type {Promise<unknown> | null} The cookie's requests take turns. Null until it has been read. */
let copying = null;

/** @returns {Key[]} The latest first. */
export function keys() {
  return recall("tables", []);
}

/** @returns {{id: string, secret?: string}[]} Taken off the list. One with a secret can go back. */
export function removedKeys() {
  return recall("removed", []);
}

/** @param {string} id */
export function secretOf(id) {
  return [...keys(), ...removedKeys()].find((key) => key.id === id)?.secret;
}

/** @param {Key | null} key A friend's, which this tab alone plays with until it goes home. */
export function borrow(key) {
  remember("borrowed", key, "sessionStorage");
}

/**
 * The secret with which this tab sits at a table.
 * @param {string} id
 */
export function secretFor(id) {
  const borrowed = recall("borrowed", /** @type {Key | null} */ (null), "sessionStorage");
  return borrowed?.id === id ? borrowed.secret : secretOf(id);
}

/** @param {Key} key */
export function keep({ id, secret }) {
  store([{ id, secret }, ...without(keys(), id)], without(removedKeys(), id));
}

/**
 * Keep a key that the user did not ask for, such as a rematch's, unless its table is known.
 * @param {Key} key
 */
export function adopt(key) {
  if (!isKnown(key)) keep(key);
}

/**
 * Take a table off the list. `keep` puts it back.
 * @param {string} id
 */
export function remove(id) {
  store(without(keys(), id), [{ id, secret: secretOf(id) }, ...without(removedKeys(), id)]);
}

/**
 * Erase a table's secret and the notes on it. Its id stays, so that the cookie does not bring it back.
 * @param {string} id
 */
export function forget(id) {
  store(without(keys(), id), [{ id }, ...without(removedKeys(), id)]);
  remember("table-notes", without(allNotes(), id));
}

/** Take back from the cookie whatever storage has lost, and renew the cookie. */
export async function restoreKeys() {
  /** @type {Key[] | null} */
  const kept = await request("keyring/seats").then(
    ({ tables }) => tables,
    () => null,
  );
  if (!kept) return;
  copying = Promise.resolve();
  const all = [...keys(), ...kept.filter((key) => !isKnown(key))];
  if (all.length) store(all, removedKeys());
}

/** A secret for a seat. It is made here so that a lost reply cannot lose it. */
export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(24));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/**
 * @param {string} id
 * @returns {Notes}
 */
export function notesOn(id) {
  return allNotes().find((notes) => notes.id === id) ?? {};
}

/**
 * @param {string} id
 * @param {Notes} changes
 */
export function note(id, changes) {
  const notes = [{ ...notesOn(id), ...changes, id }, ...without(allNotes(), id)];
  remember("table-notes", notes.slice(0, REMEMBERED));
}

/** @returns {(Notes & {id: string})[]} */
function allNotes() {
  return recall("table-notes", []);
}

/** @param {Key} key */
function isKnown({ id }) {
  return [...keys(), ...removedKeys()].some((key) => key.id === id);
}

/**
 * @param {Key[]} listed
 * @param {{id: string, secret?: string}[]} removed
 */
function store(listed, removed) {
  remember("tables", listed);
  remember("removed", removed.slice(0, REMEMBERED));
  const copy = () => {
    const body = { tables: keys().slice(0, IN_THE_COOKIE) };
    // The next change, or the next visit, makes up for a copy that fails.
    return send("keyring/seats", body, { method: "PUT", keepalive: true }).catch(() => {});
  };
  copying &&= copying.then(copy);
}

/**
 * @template {{id: string}} Entry
 * @param {Entry[]} entries
 * @param {string} id
 */
function without(entries, id) {
  return entries.filter((entry) => entry.id !== id);
}
