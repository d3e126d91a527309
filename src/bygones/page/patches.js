/** Puts each whole `State` together from what the server sends. `docs/api.md` gives the format. */

/** @import {Patch, State, Step} from "./protocol.js" */

/**
 * The next state. Parts that have not changed are the very objects of the last, so never edit one.
 * @param {State | null} last What this function last returned for the same socket.
 * @param {State | Patch} message
 * @returns {State}
 */
export function nextState(last, message) {
  if (message.type === "state") {
    const step = /** @type {any} */ (message.steps.at(-1));
    if (step?.scene === "frame") step.scene = message.frame.scene;
    return { ...message, log: message.log ?? [] };
  }
  if (!last) throw new Error("A patch came before any state.");
  let { scene } = last.frame;
  /** @type {Step[]} */
  const steps = message.steps.map((step) => {
    if (step.scene === null) return step;
    scene = patched(scene, step.scene);
    return { ...step, scene };
  });
  const before = { ...last, frame: { ...last.frame, scene } };
  return { ...patched(before, message.changes), steps, log: message.log };
}

/**
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
function patched(old, patch) {
  if (patch === null || typeof patch !== "object") return patch;
  if (!Array.isArray(patch)) {
    const parts = { ...old };
    for (const [key, part] of Object.entries(patch)) {
      if (Array.isArray(part) && part[0] === "-") delete parts[key];
      else parts[key] = patched(old?.[key], part);
    }
    return Array.isArray(old) ? Object.values(parts) : parts;
  }
  const [how, ...runs] = patch;
  if (how === "=") return runs[0];
  if (how === "#") {
    const [length, shared, columns] = runs;
    return Array.from({ length }, (_, row) => {
      const own = Object.entries(columns).map(([key, column]) => [key, column[row]]);
      return { ...shared, ...Object.fromEntries(own) };
    });
  }
  const slices = runs.map((run) =>
    Array.isArray(run) ? old.slice(run[0], run[1]) : patched(null, run.new),
  );
  return typeof old === "string" ? slices.join("") : slices.flat();
}
