/** Python in a Web Worker, as the page sees it. A message is a kind, a number, and any values. */

import { settings } from "./settings.js";

/** @typedef {[kind: string, number: number, ...values: any[]]} Message */

export class PythonWorker {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Message[] | null} What waits until Python has started. */
  #waiting = [];

  /**
   * @param {unknown[]} role The module and class that listen there, and arguments for it.
   * @param {(...message: Message) => void} hear It is also told `loading`, `ready` and `failed`.
   */
  constructor(role, hear) {
    /** @param {Message} message */
    const heard = (message) => {
      if (message[0] === "ready") {
        for (const one of this.#waiting ?? []) this.#worker.postMessage(one);
        this.#waiting = null;
      } else if (message[0] === "failed") this.stop();
      hear(...message);
    };
    this.#worker.onmessage = ({ data }) => heard(data);
    this.#worker.onerror = ({ message }) => heard(["failed", 0, false, message]);
    this.#worker.postMessage([new URL(settings.engine, location.href).href, ...role]);
  }

  get isReady() {
    return !this.#waiting;
  }

  /** @param {Message} message */
  post(...message) {
    if (this.#waiting) this.#waiting.push(message);
    else this.#worker.postMessage(message);
  }

  stop() {
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
  }
}
