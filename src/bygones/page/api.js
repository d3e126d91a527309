/** Requests to the service, which `docs/api.md` describes. */

import { call } from "./transport.js";
import { language, t } from "./words.js";

/** @import {Choice} from "./choice.js" */

/** The server's refusal, with a message fit to show. */
export class Refusal extends Error {
  /** @param {import("./protocol.js").Problem} error */
  constructor({ code, message, rule, line, field, choices }) {
    super(message);
    this.code = code;
    this.rule = rule ?? undefined;
    this.line = line ?? undefined;
    this.field = field ?? undefined;
    this.choices = choices ?? undefined;
  }
}

/** @param {unknown} error */
export function isOffline(error) {
  return error instanceof Refusal && error.code === "offline";
}

/**
 * The JSON answer to a GET or, given a `body`, to a POST. Throws a `Refusal`.
 * @param {string} path
 * @param {object} [body]
 * @param {RequestInit} [init]
 * @returns {Promise<any>}
 */
export async function request(path, body, init) {
  return (await send(path, body, init)).json();
}

/**
 * Like `request`, for an answer that is not JSON. A `Blob` is sent as it is.
 * @param {string} path
 * @param {object} [body]
 * @param {RequestInit} [init]
 */
export async function send(path, body, init = {}) {
  const headers = new Headers(init.headers);
  const raw = body instanceof Blob;
  if (body) headers.set("Content-Type", raw ? "application/octet-stream" : "application/json");
  const post = body && { method: "POST", body: raw ? body : JSON.stringify(body) };
  const spoken = language === "en" ? "" : `${path.includes("?") ? "&" : "?"}language=${language}`;
  const response = await call(path + spoken, { ...post, ...init, headers }).catch((error) => {
    if (init.signal?.aborted) throw error;
    throw new Refusal({ code: "offline", message: t("The server cannot be reached. Try again.") });
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  const message = t("The server answered with error {status}. Try again.", {
    status: response.status,
  });
  throw new Refusal(error ?? { code: "unavailable", message });
}

/**
 * A choice as the server wants it in a request.
 * @param {Choice} choice
 */
export function setupOf({ game, players, options, board }) {
  const { board: shipped, ...others } = options;
  return { game, players, rules: shipped && !board ? options : others, board: board ?? null };
}
