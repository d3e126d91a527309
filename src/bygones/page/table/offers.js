/** Draws and resignations: asking first, and seeing them through. */

import { isOffline } from "../api.js";
import { ask, messageOf } from "../dialog.js";
import { fill, h } from "../dom.js";
import { select } from "../inputs.js";
import { note } from "../keyring.js";
import { t } from "../words.js";
import { who } from "./model.js";

/** @import {Proposal} from "../protocol.js" */
/** @import {Store} from "./store.js" */

/**
 * What a proposal would do: `guess` at once, and the service's exact words if it can be reached.
 * @param {Store} store
 * @param {string} guess
 * @param {Proposal["kind"]} kind
 * @param {number} [seat]
 */
export function preview(store, guess, kind, seat) {
  const effect = h("p", {}, guess);
  store.link.ask({ type: "preview", kind, seat }).then(
    ({ text }) => fill(effect, text),
    () => {},
  );
  return effect;
}

/** @param {Store} store */
export async function offerDraw(store) {
  const effect = preview(store, t("The game ends with no winner, if the others agree."), "draw");
  if (await ask(t("Offer a draw?"), effect, t("Offer a draw")))
    store.ask({ type: "propose", kind: "draw" });
}

/** @param {Store} store */
export async function resign(store) {
  const { you, frame, table } = store.model.state;
  const playing = you.seats.filter((n) => table.seats[n].standing === "in");
  let seat = playing.includes(frame.view.turn) ? frame.view.turn : playing[0];
  const effect = h("div");
  const choose = (/** @type {string | number} */ chosen) => {
    seat = Number(chosen);
    const guess = t("{Player} {player:gives|give} up.", { player: who(store.model.state, [seat]) });
    fill(effect, preview(store, guess, "resign", seat));
  };
  choose(seat);
  /** @type {[number, string][]} */
  const names = playing.map((n) => [n, table.seats[n].label]);
  const chooser =
    playing.length > 1 && select(names, seat, choose, { "aria-label": t("Who resigns") });
  if (await ask(t("Resign?"), [chooser, effect], t("Resign"))) store.update({ resigning: seat });
}

/**
 * A resignation is kept through a lost connection or a reload, until the service has it.
 * @param {Store} store
 */
export function sendResignation(store) {
  let sent = false;
  store.subscribe(async ({ resigning: seat, offline, state: { table, you } }, before) => {
    if (seat !== before.resigning) note(store.id, { resigning: seat });
    if (seat === undefined || sent || offline) return;
    sent = true;
    try {
      if (table.seats[seat].standing === "in" && you.can.includes("resign"))
        await store.link.ask({ type: "propose", kind: "resign", seat });
    } catch (error) {
      if (isOffline(error)) return;
      store.tell({ refusal: true, text: messageOf(error) });
    } finally {
      sent = false;
    }
    store.update({ resigning: undefined });
  });
}
