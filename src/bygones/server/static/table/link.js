/** The WebSocket to a table. It notices when it has gone dead, and keeps coming back. */

import { API, Refusal } from "../api.js";

const FINAL_CODES = [4403, 4404];
const MILLISECONDS = { heartbeat: 15_000, patience: 10_000, firstRetry: 300, lastRetry: 5000 };

/**
 * @typedef {object} Listeners
 * @property {(state: import("./types.js").State) => void} heard
 * @property {(presence: import("./types.js").Presence) => void} counted
 * @property {() => void} lost The link is down, and will be tried again.
 * @property {(code: number) => void} refused The server will not have us.
 */

/** @typedef {{resolve(reply: any): void, reject(error: Error): void, progress?(news: any): void}} Asker */

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, Asker>} */
  #asked = new Map();
  #lastId = 0;
  #failures = 0;
  #retry = 0;
  #silence = 0;

  /**
   * @param {string} table
   * @param {string | undefined} secret
   * @param {Listeners} on
   * @param {AbortSignal} signal Closes the link for good.
   */
  constructor(table, secret, on, signal) {
    this.address = new URL(`${API}tables/${table}/socket`, location.href.replace(/^http/, "ws"));
    this.secret = secret;
    this.on = on;
    const check = () => (this.#socket ? this.ask({ type: "ping" }).catch(() => {}) : this.#open());
    const heartbeat = setInterval(check, MILLISECONDS.heartbeat);
    // A phone that wakes or changes network often holds a dead socket.
    for (const change of ["online", "offline"]) addEventListener(change, check, { signal });
    document.addEventListener("visibilitychange", check, { signal });
    signal.addEventListener("abort", () => {
      clearInterval(heartbeat);
      this.#close();
    });
    this.#open();
  }

  /**
   * Send a message and wait for its reply. Nothing is queued for later: with no link it fails.
   * @param {{type: string} & Record<string, unknown>} message
   * @param {Asker["progress"]} [progress]
   * @returns {Promise<any>}
   */
  ask(message, progress) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(offline());
      this.#asked.set(++this.#lastId, { resolve, reject, progress });
      this.#socket.send(JSON.stringify({ ...message, id: this.#lastId }));
      if (message.type === "ping") this.#expectNews();
    });
  }

  #open() {
    clearTimeout(this.#retry);
    const socket = new WebSocket(this.address);
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", secret: this.secret }));
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lose(code);
    this.#socket = socket;
  }

  /** @param {any} message */
  #hear(message) {
    clearTimeout(this.#silence);
    this.#silence = 0;
    const asker = this.#asked.get(message.id);
    if (message.type === "state") {
      this.#failures = 0;
      const last = message.steps.at(-1);
      if (last?.scene === "frame") last.scene = message.frame.scene;
      this.on.heard(message);
    } else if (message.type === "presence") this.on.counted(message);
    else if (message.type === "progress") asker?.progress?.(message);
    else if (asker) {
      this.#asked.delete(message.id);
      if (message.type === "ok") asker.resolve(message);
      else asker.reject(new Refusal(message));
    }
  }

  #expectNews() {
    this.#silence ||= setTimeout(() => this.#lose(0), MILLISECONDS.patience);
  }

  /** @param {number} code */
  #lose(code) {
    this.#close();
    if (FINAL_CODES.includes(code)) return this.on.refused(code);
    this.on.lost();
    const wait = Math.min(MILLISECONDS.firstRetry * 2 ** this.#failures++, MILLISECONDS.lastRetry);
    // At random, so that a restarted server is not met by everyone at once.
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }

  #close() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    for (const asker of this.#asked.values()) asker.reject(offline());
    this.#asked.clear();
  }
}

function offline() {
  return new Refusal({ code: "offline", message: "There is no connection just now." });
}
