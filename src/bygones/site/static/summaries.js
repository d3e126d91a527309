/** "Your games" as it last was, so that the front page need not wait for Python to show it. */

import { secretOf } from "../../page/keyring.js";
import { summariesOf } from "../../page/summaries.js";
import { language } from "../../page/words.js";
import { settings } from "./settings.js";

/** @import {Summaries, Summary} from "../../page/protocol.js" */

/** Not under `bygones.v1.`, since it is no part of a backup. */
const KEY = "bygones.summaries";
const KEPT = 100;
const QUIET_MILLISECONDS = 1000;

/** @type {Map<string, number>} */
const timers = new Map();

/** @returns {Map<string, Summary | null>} The latest first. Null is a table that is not here. */
function noted() {
  try {
    const last = JSON.parse(String(localStorage.getItem(KEY)));
    return new Map(last.about === about() ? last.tables : []);
  } catch {
    return new Map();
  }
}

function about() {
  return `${language} ${settings.version}`;
}

/** @param {string} body That of `POST summaries`. @returns {string[]} */
function idsIn(body) {
  return JSON.parse(body).tables.map((/** @type {{id: string}} */ { id }) => id);
}

/**
 * @param {string} body
 * @returns {Summaries | null} Null unless all of them are known.
 */
export function lastSummaries(body) {
  const [known, ids] = [noted(), idsIn(body)];
  if (!ids.every((id) => known.has(id))) return null;
  return { tables: ids.flatMap((id) => known.get(id) ?? []), damaged: [] };
}

/**
 * @param {string} body
 * @param {Summaries} answer
 */
export function noteSummaries(body, answer) {
  const ids = idsIn(body);
  const fresh = ids.map((id) => [id, answer.tables.find(({ table }) => table.id === id) ?? null]);
  const tables = [...fresh, ...[...noted()].filter(([id]) => !ids.includes(id))].slice(0, KEPT);
  try {
    localStorage.setItem(KEY, JSON.stringify({ about: about(), tables }));
  } catch {
    // The front page then shows the games a little later.
  }
}

/** Ask about a table once it has gone quiet, which notes the answer. @param {string} id */
export function refreshSummary(id) {
  const ask = () => summariesOf([{ id, secret: secretOf(id) }]).catch(() => {});
  clearTimeout(timers.get(id));
  timers.set(id, setTimeout(ask, QUIET_MILLISECONDS));
}
