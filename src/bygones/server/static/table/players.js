/** A plaque for each seat: who has it, whether they are here, and how they stand. */

import { badge } from "../badge.js";
import { catalogue } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { icon } from "../icons.js";
import { field, select } from "../inputs.js";
import { capital, figure, nameOf } from "../words.js";

/** @import {Showing as Session} from "./showing.js" */
/** @import {State} from "./types.js" */

/**
 * @param {Session} session
 * @param {State} state
 */
export function plaques(session, { table, you, frame }) {
  const { view } = session.moment?.frame ?? frame;
  const { notes } = session.scene;
  const result = session.moment || session.acting ? null : table.result;
  const turn = result ? null : (session.acting?.seat ?? view.turn);
  return table.seats.map((seat, n) => {
    const name = seat.kind === "open" ? "Open seat" : nameOf(seat);
    const note = [name !== seat.title && seat.title, notes[n]];
    const change = () => seatDialog(session, n);
    const about = { class: "quiet", "aria-label": `Change the seat of ${seat.title}` };
    const won = result?.winners.includes(n);
    return h(
      "li",
      { class: `plaque ${seat.colour}`, "aria-current": (n === turn || won) && "true" },
      badge(seat.colour),
      h(
        "strong",
        {},
        h("bdi", {}, name),
        won ? h("span", { class: "tag due" }, "Winner") : standing(session, you.seats, n),
      ),
      h("small", {}, note.filter(Boolean).join(" · ")),
      view.scores.some(Boolean) &&
        h(
          "b",
          { class: "score" },
          h("span", { class: "unseen" }, "Score "),
          figure(view.scores[n]),
        ),
      Object.values(powers(session, n)).some(Boolean) && button(icon("pencil"), change, about),
    );
  });
}

/**
 * @param {Session} session
 * @param {number[]} mine
 * @param {number} n
 */
function standing({ table, presence, offline }, mine, n) {
  const seat = table.seats[n];
  if (seat.resigned) return h("span", { class: "tag" }, "resigned");
  if (seat.kind !== "person" || offline) return null;
  if (mine.includes(n)) return mine.length === 1 && h("span", { class: "tag" }, "you");
  const here = presence.connected.includes(n);
  return h("span", { class: here ? "tag here" : "tag away" }, here ? "online" : "away");
}

/**
 * Which changes to offer for a seat. The server has the last word.
 * @param {Session} session
 * @param {number} n
 */
function powers({ table, state, presence }, n) {
  if (!state || table.result) return {};
  const { seats, host, reclaim } = state.you;
  const abandoned = table.seats[n].kind !== "bot" && !presence.connected.includes(n);
  const mine = seats.includes(n);
  return { rename: mine, bot: mine || (host && abandoned), reclaim: reclaim.includes(n) };
}

/**
 * @param {Session} session
 * @param {number} seat
 */
async function seatDialog(session, seat) {
  const { bots, limits } = await catalogue();
  const can = powers(session, seat);
  const { title, name } = session.table.seats[seat];
  const input = h("input", { value: name, maxlength: limits.name });
  /** @type {[string, string][]} */
  const levels = bots.map((level) => [level, `${capital(level)} bot`]);
  const level = select(levels, "casual", () => {});

  /** @type {(label: string, message: () => {type: string}, control?: HTMLElement) => HTMLElement} */
  const form = (label, message, control) => {
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      dialog.close();
      session.ask({ ...message(), seat });
    };
    return h("form", { class: "inline", onsubmit }, control, h("button", {}, label));
  };

  const dialog = openDialog(
    `The seat of ${title}`,
    can.rename &&
      form("Rename", () => ({ type: "rename", name: input.value }), field("Name", input)),
    can.bot &&
      form(
        "Hand over",
        () => ({ type: "bot", level: level.value }),
        field("Let a bot play", level),
      ),
    can.reclaim && form("Take my seat back", () => ({ type: "reclaim" })),
  );
}

/** @param {Session} session */
export function audience({ presence: { spectators } }) {
  return spectators > 0 && [icon("eye"), `${spectators} watching`];
}
