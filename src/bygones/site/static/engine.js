/** The worker that runs the service, and what it asks of the page. See `browser/shell.py`. */

import { makeLasting } from "../../page/lasting.js";
import { database, journal, news } from "./journal.js";
import { mode } from "./modes.js";
import { showLoading, showTooOld, showTrouble } from "./notices.js";
import { think } from "./thinker.js";
import { PythonWorker } from "./workers.js";

/** @typedef {(kind: string, ...values: any[]) => void} Listener It is also told `failed`. */

/** Whether tables outlast the tab. */
export const keeps = mode
  ? Promise.resolve(false)
  : database().then(
      () => true,
      (error) => {
        showTrouble(error, { barred: true });
        return false;
      },
    );

/** @type {Promise<PythonWorker> | null} */
let engine = null;
/** @type {Map<number, Listener>} By the number of a request or a connection. */
export const listeners = new Map();
/** @type {Map<number, () => void>} How to give up each job. */
const jobs = new Map();
let lastNumber = 0;
/** Whether anything has been asked of it. */
let awaited = false;
/** How much of the engine has come, or null once it is ready. @type {number | null} */
let share = 0;

/** @type {(value?: unknown) => void} */
let becomeReady;
export const ready = new Promise((resolve) => {
  becomeReady = resolve;
});

export function isReady() {
  return share === null;
}

export function startEngine() {
  engine ??= keeps.then((keeping) => new PythonWorker(["shell", "Shell", keeping], hear));
  return engine;
}

/**
 * Begin a request or a connection. Delete its listener when it ends.
 * @param {string} kind
 * @param {unknown[]} values
 * @param {Listener} listener
 */
export function begin(kind, values, listener) {
  listeners.set(++lastNumber, listener);
  startEngine();
  post(kind, lastNumber, ...values);
  if (kind === "request") awaited = true;
  showLoading(awaited ? share : null);
  return lastNumber;
}

/** @param {import("./workers.js").Message} message */
export function post(...message) {
  engine?.then((worker) => worker.post(...message));
}

news.addEventListener("message", ({ data: [kind, table] }) => post(kind, 0, table));

/** @param {import("./workers.js").Message} message */
function hear(...message) {
  const [kind, number, ...values] = message;
  if (kind === "loading" || kind === "ready") {
    share = values[0] ?? null;
    showLoading(awaited ? share : null);
    if (kind === "ready") becomeReady();
  } else if (kind === "failed") fail(values[0], values[1]);
  else if (kind === "ask") answer(number, values[0], values.slice(1));
  else if (kind === "drop") {
    jobs.get(number)?.();
    jobs.delete(number);
  } else listeners.get(number)?.(kind, ...values);
}

/**
 * The next request starts another.
 * @param {boolean} isTooOld
 * @param {string} reason
 */
function fail(isTooOld, reason) {
  console.warn(reason);
  [engine, share] = [null, 0];
  showLoading(null);
  if (isTooOld) showTooOld();
  for (const drop of jobs.values()) drop();
  jobs.clear();
  for (const listener of [...listeners.values()]) listener("failed");
}

/**
 * @param {number} number
 * @param {string} question
 * @param {any[]} values
 */
async function answer(number, question, values) {
  const asker = await startEngine();
  /** @type {Listener} */
  const report = (kind, ...more) => {
    if (kind !== "progress") jobs.delete(number);
    asker.post(kind, number, ...more);
  };
  if (question === "work") return void jobs.set(number, think({ pickle: values[0], report }));
  const name = /** @type {keyof typeof journal} */ (values[0]);
  try {
    const result = await Reflect.apply(journal[name], null, JSON.parse(values[1]));
    report("reply", JSON.stringify(result));
    if (name !== "append") return;
    showTrouble(null);
    makeLasting();
  } catch (error) {
    showTrouble(error);
    report("failure", String(error));
  }
}
