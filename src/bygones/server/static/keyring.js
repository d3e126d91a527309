/** The tables at which this browser has seats, and the secrets that hold them. */

import { recall, remember } from "./memory.js";

/** @returns {{id: string, secret: string}[]} The latest first. */
export function keys() {
  return recall("tables", []);
}

/** @param {string} id */
export function secretOf(id) {
  return keys().find((key) => key.id === id)?.secret;
}

/** @param {{id: string, secret: string}} key */
export function keep({ id, secret }) {
  remember("tables", [{ id, secret }, ...keys().filter((key) => key.id !== id)]);
}

/** @param {string} id */
export function forget(id) {
  const others = keys().filter((key) => key.id !== id);
  remember("tables", others);
}
