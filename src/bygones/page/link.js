/** A connection to the service. It notices when it has gone dead, and keeps coming back. */

import { Refusal } from "./api.js";
import { connect } from "./transport.js";
import { t } from "./words.js";

/** @import {Socket} from "./transport.js" */

const FINAL_CODES = [4403, 4404];
/** In milliseconds: the silence after which a ping goes out, and the wait for its answer. */
const IN_VIEW = { quiet: 2500, patience: 2000 };
const HIDDEN = { quiet: 15_000, patience: 10_000 };
const RETRY = { first: 300, last: 4000 };
const HANDSHAKE = 4000;

/**
 * @typedef {object} Listeners
 * @property {(message: any) => void} heard Any message that is not a reply.
 * @property {(up: boolean) => void} connected A link that is down is being tried again.
 * @property {(code: number) => void} refused The server will not have us.
 */

/** @typedef {{resolve(reply: any): void, reject(error: Error): void, progress?(news: any): void}} Asker */

export class Link {
  /** @type {Socket | null} It is kept while it is silent, in case it is only slow. */
  #socket = null;
  /** @type {Socket | null} A new socket, which takes over when the server speaks on it. */
  #attempt = null;
  /** @type {Map<number, Asker>} */
  #asked = new Map();
  #up = false;
  #lastId = 0;
  #failures = 0;
  /** How long the last handshake took, so that a slow network is given time. */
  #handshake = 0;
  /** The one thing that is waited for: the time to ping, an answer, or the time to try again. */
  #timer = 0;
  #pinged = false;
  #ended = false;

  /**
   * @param {string} path
   * @param {() => object} hello The first message on each socket.
   * @param {Listeners} on
   * @param {AbortSignal} signal Closes the link for good.
   */
  constructor(path, hello, on, signal) {
    this.path = path;
    this.hello = hello;
    this.on = on;
    // A phone that wakes or changes network often holds a dead socket.
    const check = () => {
      if (this.#up) this.#ping();
      else if (!this.#attempt && !this.#ended) this.#try();
    };
    for (const change of ["online", "offline"]) addEventListener(change, check, { signal });
    document.addEventListener("visibilitychange", check, { signal });
    signal.addEventListener("abort", () => this.#end());
    this.#try();
  }

  /**
   * Send a message and wait for its reply. Nothing is queued for later: with no link it fails.
   * @param {import("./protocol.js").Command} message
   * @param {Asker["progress"]} [progress]
   * @returns {Promise<any>}
   */
  ask(message, progress) {
    return new Promise((resolve, reject) => {
      if (!this.#up || !this.#socket) return reject(offline());
      this.#asked.set(++this.#lastId, { resolve, reject, progress });
      this.#socket.send(JSON.stringify({ ...message, id: this.#lastId }));
    });
  }

  #ping() {
    if (this.#pinged) return;
    this.#pinged = true;
    this.ask({ type: "ping" }).catch(() => {});
    this.#after(timing().patience, () => {
      this.#report(false);
      this.#try();
    });
  }

  #try() {
    hangUp(this.#attempt);
    const [socket, began] = [connect(this.path), performance.now()];
    this.#attempt = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.hello()));
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (socket === this.#attempt) {
        // The server gives its reason before it closes a socket that it will not serve.
        if (message.type === "error") return;
        this.#handshake = performance.now() - began;
        this.#dropSocket();
        [this.#socket, this.#attempt] = [socket, null];
      }
      this.#hear(message);
    };
    socket.onclose = ({ code }) => this.#closed(socket, code);
    const patience = this.#handshake
      ? Math.max(HANDSHAKE, 2 * this.#handshake)
      : HANDSHAKE * Math.min(1 + this.#failures, 4);
    this.#after(patience, () => {
      this.#failures++;
      this.#report(false);
      this.#try();
    });
  }

  /** @param {any} message */
  #hear(message) {
    hangUp(this.#attempt);
    this.#attempt = null;
    this.#failures = 0;
    this.#pinged = false;
    this.#after(timing().quiet, () => this.#ping());
    const wasUp = this.#up;
    this.#up = true;
    const asker = this.#asked.get(message.id);
    if (!asker) this.on.heard(message);
    else if (message.type === "progress") asker.progress?.(message);
    else {
      this.#asked.delete(message.id);
      if (message.type === "ok") asker.resolve(message);
      else asker.reject(new Refusal(message));
    }
    if (!wasUp) this.#report(true);
  }

  /**
   * @param {Socket} socket
   * @param {number} code
   */
  #closed(socket, code) {
    if (FINAL_CODES.includes(code)) {
      this.#end();
      return this.on.refused(code);
    }
    if (socket === this.#attempt) this.#attempt = null;
    else this.#dropSocket();
    this.#report(false);
    if (this.#attempt) return;
    const wait = Math.min(RETRY.first * 2 ** this.#failures++, RETRY.last);
    // At random, so that a restarted server is not met by everyone at once.
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#try());
  }

  /** @param {boolean} up */
  #report(up) {
    this.#up = up;
    this.on.connected(up);
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} act
   */
  #after(milliseconds, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, milliseconds);
  }

  #dropSocket() {
    hangUp(this.#socket);
    this.#socket = null;
    for (const asker of this.#asked.values()) asker.reject(offline());
    this.#asked.clear();
  }

  #end() {
    clearTimeout(this.#timer);
    [this.#ended, this.#up] = [true, false];
    hangUp(this.#attempt);
    this.#dropSocket();
  }
}

function timing() {
  return document.hidden ? HIDDEN : IN_VIEW;
}

/** @param {Socket | null} socket */
function hangUp(socket) {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
}

function offline() {
  return new Refusal({ code: "offline", message: t("There is no connection just now.") });
}
