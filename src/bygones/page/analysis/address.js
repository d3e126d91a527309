/** A position, and the moves from it, as an address that can be shared. */

import { addressOf, choiceOf } from "../choice.js";

/** @import {Choice} from "../choice.js" */

/**
 * @typedef {object} Study
 * @property {Choice} choice Its options may hold a `position`.
 * @property {string[]} [tokens]
 * @property {number} [at] How many of them lead to the position on show; all, if left out.
 * @property {string[]} [names]
 */

/**
 * Such as `#/analysis/triple-junction?players=2&moves=a7+b2&at=1`.
 * @param {"analysis" | "editor" | "puzzles"} view
 * @param {Study} study
 */
export function studyAddress(view, { choice, tokens = [], at = tokens.length, names = [] }) {
  const more = new URLSearchParams();
  if (names.some(Boolean)) for (const name of names) more.append("name", name);
  if (tokens.length) more.set("moves", tokens.join(" "));
  if (at < tokens.length) more.set("at", String(at));
  return [addressOf("new", choice).replace("new", view), String(more)].filter(Boolean).join("&");
}

/**
 * @param {import("../router.js").Visit} visit
 * @returns {Required<Study>}
 */
export function studyOf(visit) {
  const { query } = visit;
  const choice = choiceOf(visit);
  for (const name of ["name", "moves", "at"]) delete choice.options[name];
  const tokens = query.get("moves")?.split(/\s+/).filter(Boolean) ?? [];
  return { choice, tokens, at: Number(query.get("at") ?? Infinity), names: query.getAll("name") };
}

/**
 * The same set-up from another position, or with none from the usual opening.
 * @param {Choice} choice
 * @param {string | null} position
 * @returns {Choice}
 */
export function startingAt(choice, position) {
  const { position: _, ...options } = choice.options;
  return { ...choice, options: position ? { ...options, position } : options };
}
