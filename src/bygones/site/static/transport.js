/** A site has this in place of the page's `transport.js`: the service runs in a Web Worker. */

import { removedKeys } from "../../page/keyring.js";
import { t } from "../../page/words.js";
import { recordedAnswer } from "./answers.js";
import { begin, isReady, keeps, listeners, post } from "./engine.js";
import { storedKeys, storeKeys } from "./journal.js";
import { mode } from "./modes.js";
import { lastSummaries, noteSummaries, refreshSummary } from "./summaries.js";
import { startThinker } from "./thinker.js";

/** @import * as Usual from "../../page/transport.js" */

const TRY_AGAIN = 1013;
/** So many milliseconds after a table opens, the second worker starts, in case of a hint. */
const SETTLED = 3000;

/** @type {typeof Usual.call} */
export async function call(path, { method = "GET", body, headers, signal } = {}) {
  if (path.startsWith("keyring/")) return keyring(method, body);
  const recorded = recordedAnswer(path, body);
  if (recorded) return recorded;
  const asksSummaries = path.split("?")[0] === "summaries";
  const earlier = asksSummaries && !isReady() && lastSummaries(String(body));
  if (earlier) return json(earlier);
  const bytes = new Uint8Array(await new Response(body).arrayBuffer());
  const secret = new Headers(headers).get("Authorization")?.replace(/^Bearer /i, "") ?? "";
  signal?.throwIfAborted();
  /** @type {Response} */
  const response = await new Promise((resolve, reject) => {
    const number = begin("request", [method, path, bytes, secret], (kind, status, told, answer) => {
      listeners.delete(number);
      signal?.removeEventListener("abort", abort);
      if (kind === "failed") resolve(unavailable());
      else resolve(new Response(answer, { status, headers: JSON.parse(told) }));
    });
    function abort() {
      listeners.delete(number);
      post("abort", number);
      reject(signal?.reason);
    }
    signal?.addEventListener("abort", abort);
  });
  if (asksSummaries && response.ok) noteSummaries(String(body), await response.clone().json());
  // A new table is of no use without its secret, and `localStorage` may be full.
  if (response.status === 201 && (await keeps)) {
    const made = await response.clone().json();
    if (made.secret) await storeKeys([made]).catch(() => {});
  }
  return response;
}

function unavailable() {
  const message = t("The game could not be loaded. Check your connection, and try again.");
  return json({ error: { code: "unavailable", message } }, 503);
}

/**
 * @param {object} value
 * @param {number} [status]
 */
function json(value, status) {
  return new Response(JSON.stringify(value), { status });
}

/**
 * Where a server keeps a second copy of the secrets in a cookie, a site keeps it with the tables.
 * @param {string} method
 * @param {unknown} body
 */
async function keyring(method, body) {
  if (!(await keeps)) return json({ tables: [] });
  if (method === "GET") return json({ tables: await storedKeys() });
  const forgotten = removedKeys().flatMap(({ id, secret }) => (secret ? [] : id));
  await storeKeys(JSON.parse(String(body)).tables, forgotten);
  return json({});
}

/** @type {typeof Usual.connect} */
export function connect(path) {
  const [, table] = path.split("/");
  /** @param {"onopen" | "onmessage" | "onclose"} name @param {object} event */
  const tell = (name, event) => /** @type {any} */ (socket)[name]?.(event);
  const number = begin("connect", [path], (kind, value) => {
    if (table) refreshSummary(table);
    if (kind === "message") return tell("onmessage", { data: value });
    listeners.delete(number);
    tell("onclose", { code: kind === "closed" ? value : TRY_AGAIN });
  });
  /** @type {Usual.Socket} */
  const socket = {
    onopen: null,
    onmessage: null,
    onclose: null,
    send(text) {
      const { type, id } = JSON.parse(String(text));
      if (type !== "ping") return post("send", number, text);
      // There is no network to doubt, and a worker that is busy is not gone.
      setTimeout(() => tell("onmessage", { data: JSON.stringify({ type: "ok", id }) }));
    },
    close() {
      listeners.delete(number);
      post("close", number);
    },
  };
  queueMicrotask(() => tell("onopen", {}));
  if (table && mode !== "embed") setTimeout(startThinker, SETTLED);
  // This is how a watch begins. Without it, a slow start would be taken for a lost connection.
  if (!table && !isReady())
    setTimeout(() => tell("onmessage", { data: '{"type":"changed","tables":[]}' }));
  return socket;
}
