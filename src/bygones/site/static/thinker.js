/** The second worker, which does searches and other slow jobs, one at a time. */

import { PythonWorker } from "./workers.js";

/** A search cannot be interrupted. Starting again costs about as many milliseconds as this. */
const PATIENCE = 1500;

/**
 * @typedef {object} Job
 * @property {Uint8Array} pickle
 * @property {(kind: string, ...values: unknown[]) => void} report `reply`, `failure` or `progress`.
 */

/** @type {PythonWorker | null} */
let worker = null;
/** @type {Job[]} */
let queue = [];
/** @type {Job | undefined} */
let running;

export function startThinker() {
  worker ??= new PythonWorker(["runner", "Thinker"], (kind, _, ...values) => {
    if (kind === "progress") return running?.report(kind, ...values);
    if (kind === "done") running?.report("reply", ...values);
    else if (kind === "failed") {
      for (const job of [running, ...queue]) job?.report("failure", String(values[1]));
      [worker, queue] = [null, []];
    } else if (kind !== "ready") return;
    next();
  });
  return worker;
}

/**
 * @param {Job} job
 * @returns {() => void} Call it if the job is no longer wanted.
 */
export function think(job) {
  queue.push(job);
  if (!running) next();
  return () => {
    queue = queue.filter((other) => other !== job);
    setTimeout(() => {
      if (running !== job) return;
      worker?.stop();
      worker = null;
      next();
    }, PATIENCE);
  };
}

function next() {
  running = queue.length && startThinker().isReady ? queue.shift() : undefined;
  if (running) worker?.post("work", 0, running.pickle);
}
