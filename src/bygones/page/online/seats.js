/** Who has each seat, and the ways in which a seat changes hands. The server has the last word. */

import { botsFor, catalogue } from "../catalogue.js";
import { openDialog, toast } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { field, select } from "../inputs.js";
import { remember } from "../memory.js";
import { botName } from "../words.js";
import { personalLink } from "./sharing.js";

/** @import {State} from "../protocol.js" */
/** @import {Session} from "../table/session.js" */

/**
 * Whether people at other devices play here, or may yet.
 * @param {State} state
 */
export function hasCompany({ table, you }) {
  return table.seats.some(
    (seat, n) => (seat.kind !== "bot" || seat.minded) && !you.seats.includes(n),
  );
}

/**
 * @param {Session} session
 * @param {number} n
 */
export function isAway({ table, state, presence }, n) {
  const absent = !presence.connected.includes(n) && !state?.you.seats.includes(n);
  return absent && table.seats[n].kind === "person";
}

/**
 * A word on a seat, for beside its name.
 * @param {Session} session
 * @param {number} n
 */
export function seatTag(session, n) {
  const [seat, mine] = [session.table.seats[n], session.state?.you.seats ?? []];
  if (seat.standing !== "in") return tag(seat.standing);
  if (seat.minded) return tag("bot minding");
  if (seat.kind !== "person") return null;
  if (mine.includes(n)) return mine.length === 1 ? tag("you") : null;
  if (session.offline) return null;
  return isAway(session, n) ? tag("away", "away") : tag("online", "here");
}

/** @param {Session} session */
export function reclaim(session) {
  for (const seat of session.state?.you.reclaim ?? []) session.ask({ type: "reclaim", seat });
}

/** @param {Session} session */
export async function nudge(session) {
  if (await session.ask({ type: "nudge" })) toast("Your nudge was sent.");
}

/**
 * @param {Session} session
 * @param {number} seat
 */
export async function seatDialog(session, seat) {
  const { bots, limits } = await catalogue();
  if (!session.state) return;
  const { table, you, frame } = session.state;
  const { title, label, name } = table.seats[seat];
  const mine = you.seats.includes(seat);
  const free = mine || !session.presence.connected.includes(seat);
  const awaited = table.proposal?.waiting.includes(seat) || frame.view.turn === seat;
  const input = h("input", { value: name, maxlength: limits.name, autocapitalize: "words" });
  /** @type {[string, string][]} */
  const levels = bots.map((level) => [level, botName(level)]);
  const level = select(levels, "casual", () => {});

  /** @type {(act: () => unknown) => (event: Event) => void} */
  const closing = (act) => (event) => {
    event.preventDefault();
    dialog.close();
    act();
  };
  /** @type {(control: HTMLElement, label: string, act: () => unknown) => HTMLElement} */
  const form = (control, label, act) =>
    h("form", { class: "beside", onsubmit: closing(act) }, control, h("button", {}, label));
  const rename = () => {
    if (you.seats.length === 1) remember("name", input.value);
    session.ask({ type: "rename", seat, name: input.value });
  };
  const handOver = () => session.ask({ type: "bot", seat, level: level.value });
  const reopen = () => session.ask({ type: "reopen", seat });
  const [canHandOver, canReopen] = [you.hand_over, you.reopen].map((s) => free && s.includes(seat));
  if (canHandOver) {
    botsFor(session.choice).then((able) => {
      for (const more of able.slice(bots.length)) level.add(new Option(botName(more), more));
    });
  }
  const undoing = mine ? "You can take the seat back." : `${label} is told, and can take it back.`;

  const dialog = openDialog(
    label === title ? `The seat of ${title}` : `${label}, playing ${title}`,
    h("p", {}, describe(session, seat)),
    you.reclaim.includes(seat) &&
      button(
        "Take my seat back",
        closing(() => session.ask({ type: "reclaim", seat })),
        { class: "primary" },
      ),
    mine && !table.result && form(field("Name", input), "Rename", rename),
    mine &&
      button(
        [icon("phone"), "Continue on another device"],
        closing(() => personalLink(session)),
      ),
    !mine &&
      awaited &&
      you.can.includes("nudge") &&
      button(
        [icon("bell"), `Nudge ${label}`],
        closing(() => nudge(session)),
      ),
    canHandOver && form(field("Let a bot play", level), "Hand over", handOver),
    canReopen && button([icon("people"), "Open the seat to a friend"], closing(reopen)),
    (canHandOver || canReopen) &&
      table.seats[seat].kind === "person" &&
      h("p", { class: "faint" }, undoing),
  );
}

/**
 * @param {Session} session
 * @param {number} n
 */
function describe(session, n) {
  const { label, kind, standing, minded, open, level } = session.table.seats[n];
  if (standing !== "in") return `${label} ${standing === "out" ? "is out" : "has resigned"}.`;
  if (minded)
    return `A ${level} bot is minding this seat${open ? " until a friend takes it" : ""}.`;
  if (kind === "open") return "Whoever follows the invitation can take this seat.";
  if (kind === "bot") return `The computer plays this seat, at the ${level} level.`;
  if (session.state?.you.seats.includes(n)) return "This seat is played on this device.";
  return `${label} is ${isAway(session, n) ? "away" : "at the table"}.`;
}

/**
 * @param {string} text
 * @param {string} [kind]
 */
function tag(text, kind = "") {
  return h("span", { class: `tag ${kind}`.trim() }, text);
}
