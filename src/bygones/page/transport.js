/** The page's only way to the service. Paths are those of `docs/api.md`, after `api/v1/`. */

/**
 * @typedef {Pick<WebSocket, "onopen" | "onmessage" | "onclose" | "send" | "close">} Socket
 * All that the page uses of a WebSocket. Messages are JSON text, and closing has a `code`.
 */

/** Relative to the page, so that it works under any path prefix. */
const API = "api/v1/";

/**
 * As `fetch`: it fails only if the service cannot be reached, or `init.signal` is aborted.
 * @param {string} path
 * @param {RequestInit} [init]
 * @returns {Promise<Response>}
 */
export function call(path, init) {
  return fetch(API + path, init);
}

/**
 * @param {string} path
 * @returns {Socket}
 */
export function connect(path) {
  return new WebSocket(new URL(API + path, location.href.replace(/^http/, "ws")));
}
