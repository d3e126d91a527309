/** What a change at the table sets off beyond its drawing: sounds, toasts, keys and the way on. */

import { toast } from "../dialog.js";
import { adopt, borrow, keep, note, notesOn, secretOf } from "../keyring.js";
import { go } from "../router.js";
import { play as sound } from "../sound.js";
import { isOver, newLines, nextTable } from "./model.js";
import { sendResignation } from "./offers.js";
import { textOf } from "./story.js";

/** @import {Activity} from "../protocol.js" */
/** @import {Model} from "./model.js" */
/** @import {Store} from "./store.js" */

/** @type {Activity["kind"][]} These have a notice or a change of screen to show for them. */
const SHOWN_OTHERWISE = ["proposed", "nudged", "renamed", "rematch", "continued", "drawn"];

/** @param {Store} store */
export function followEvents(store) {
  const { id, table, secret } = store;
  const own = secret === secretOf(id);
  if (secret && own) keep({ id, secret });
  if (!table.result && !notesOn(id).seal) note(id, { seal: table.commitment });
  keepAwake(store);
  sendResignation(store);
  store.subscribe((model, before) => {
    const { table, you } = model.state;
    if (model.feedback?.refusal && model.feedback !== before.feedback) sound("refusal");
    if (isOver(model) && !isOver(before))
      sound(table.result?.winners.some((seat) => you.seats.includes(seat)) ? "win" : "end");
    const news = activityToTell(model, before);
    if (news.length) toast(textOf(news));
    const next = nextTable(model.state);
    if (!next || !secret) return;
    const appeared = next !== nextTable(before.state);
    if (own && (appeared || model === before)) adopt({ id: next, secret });
    if (appeared) goOn(store);
  });
}

/**
 * Go to the next table, where the same secret holds.
 * @param {Store} store
 */
export function goOn({ id, secret, model }) {
  const next = nextTable(model.state);
  if (next && secret && secret !== secretOf(id)) borrow({ id: next, secret });
  go(`#/table/${next}`);
}

/**
 * @param {Model} model
 * @param {Model} before
 */
function activityToTell({ activity, state }, before) {
  if (before.activity)
    return newLines(activity, before.activity).filter(
      ({ kind }) => !SHOWN_OTHERWISE.includes(kind),
    );
  // What the reader of a record had to say is told on each visit, until the game goes on.
  return (activity ?? []).filter(({ kind, length }) => kind === "notice" && length >= state.length);
}

/**
 * Keep the screen on while the game is live. The browser lets go whenever the page is hidden.
 * @param {Store} store
 */
function keepAwake(store) {
  const { signal } = store;
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  let lock;
  const check = () => {
    const wanted = !store.table.result && !store.model.gone && !document.hidden && !signal.aborted;
    // It is refused on a low battery, and missing over plain HTTP.
    if (wanted) lock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    else {
      lock?.then((held) => held?.release());
      lock = undefined;
    }
  };
  document.addEventListener("visibilitychange", check, { signal });
  signal.addEventListener("abort", check);
  store.subscribe(check);
}
