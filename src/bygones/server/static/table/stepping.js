/** Going back and forth through a game, and playing on from an earlier position. */

import { send } from "../api.js";
import { catalogue, gameNamed } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { button, h, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { secretOf } from "../keyring.js";
import { Seating } from "../setup/seating.js";
import { startingForm } from "../starting.js";
import { endOf, movesOf } from "./moves.js";

/** @import {Showing as Session} from "./showing.js" */

/**
 * @param {Session} session
 * @param {1 | -1} direction
 */
export function step(session, direction) {
  const { number, steps } = session;
  // Before the steps that are known, every token is a stop.
  if (number + direction <= (steps[0]?.number ?? 0)) return session.lookAt(number + direction);
  const stops = [steps[0]?.number ?? 0, ...movesOf(steps).map(endOf)];
  const next = direction > 0 ? stops.find((n) => n > number) : stops.findLast((n) => n < number);
  return session.lookAt(next ?? number);
}

/** @param {Session} session */
export function stepper(session) {
  const { number, length, moment } = session;
  /** @type {(name: import("../icons.js").IconName, label: string, act: () => unknown, end: number) => HTMLElement} */
  const key = (name, label, act, end) => {
    const state = { "aria-label": label, "aria-disabled": number === end && "true" };
    return button(icon(name), act, { class: "quiet", ...state });
  };
  return [
    key("first", "Go to the start", () => session.lookAt(0), 0),
    key("back", "Step back", () => step(session, -1), 0),
    key("forward", "Step forward", () => step(session, 1), length),
    key("last", "Go to the present", () => session.lookAt(session.length), length),
    moment && button("Play on from here", () => playOn(session), { class: "small" }),
  ];
}

/**
 * The left and right arrow keys step, unless something else has a use for them.
 * @param {Session} session
 * @param {KeyboardEvent} event
 */
export function stepByKey(session, event) {
  const direction = event.key === "ArrowLeft" ? -1 : event.key === "ArrowRight" ? 1 : 0;
  const target = /** @type {Element} */ (event.target);
  const taken = event.defaultPrevented || event.altKey || event.metaKey || event.ctrlKey;
  if (direction && !taken && !target.closest("input, select, dialog")) step(session, direction);
}

/**
 * The game's record, with what is hidden from this device left out.
 * @param {string} id
 */
export function recordOf(id) {
  const secret = secretOf(id);
  const headers = secret ? { Authorization: `Bearer ${secret}` } : undefined;
  return send(`tables/${id}/record`, undefined, { headers });
}

/** @param {Session} session */
async function playOn({ table, number }) {
  const [game] = await Promise.all([gameNamed(table.game), useStyle("setup/setup")]);
  const seating = new Seating(await catalogue());
  seating.show(game.seats[table.players]);
  const wish = async () => {
    const record = await (await recordOf(table.id)).text();
    return { record, length: number, own_dice: table.own_dice, ...seating.wish() };
  };
  openDialog(
    "Play on from here",
    h("p", {}, "This starts a new game from the position on the board. The old one is kept."),
    startingForm("Play on", "tables", wish, seating.element),
  );
}
