/**
 * All that the page knows of a table, how it changes, and what follows from it. Everything here is
 * pure: a change returns the parts of the model that differ, for `Store.update`.
 */

import { playersOf, seatName, t } from "../words.js";
import { eventsOf, extended, newsOf, stepsOf, textOf, turnStart, turnsAt } from "./story.js";

/** @import {Activity, ChatLine, Frame, Gesture, Moment, Seat} from "../protocol.js" */
/** @import {ServerMessage, State, Step} from "../protocol.js" */

/** @typedef {{frame: Frame, standing: Seat["standing"][]}} Position */
/** @typedef {Omit<Step, "scene"> & {scene: import("../protocol.js").Scene}} Drawn */
/** @typedef {{text: string, rule?: number, refusal?: boolean, gesture?: Gesture}} Feedback */

/**
 * @typedef {object} Model
 * @property {State} state The service's newest. The board may still be catching up with it.
 * @property {import("./story.js").Story} story Up to that state.
 * @property {number} told How many tokens have been played out on the board.
 * @property {Drawn | null} animating The step that the board is on, while it catches up.
 * @property {State[]} passing Meanwhile: the last state that it reached, and those ahead of it.
 * @property {number | null} lookingAt The earlier position that the user has asked to see.
 * @property {Moment | null} past The earlier position on show, once the service has sent one.
 * @property {(Feedback & {length: number}) | null} feedback A hint or a refusal, and when it came.
 * @property {string[]} sending The acts that are on their way to the service.
 * @property {number} failedMoves After each, the board is set out again.
 * @property {number | undefined} resigning The seat whose resignation the service has yet to get.
 * @property {number[]} connected
 * @property {number} spectators
 * @property {Activity[] | null} activity Null until it has been sent.
 * @property {ChatLine[] | null} chat Likewise.
 * @property {boolean} offline
 * @property {boolean} gone The service no longer has the table.
 * @property {string} delay Why the service is slow, if it has said.
 * @property {import("./tips.js").Tip | null} tip What a first game is explaining.
 * @property {string} page The page of the drawer that the user has opened, or "".
 */

/**
 * @param {State} state The first to come.
 * @returns {Model}
 */
export function modelOf(state) {
  return {
    state,
    story: { first: state.start, steps: state.steps, turns: state.log },
    told: state.length,
    animating: null,
    passing: [],
    lookingAt: null,
    past: null,
    feedback: null,
    sending: [],
    failedMoves: 0,
    resigning: undefined,
    connected: [],
    spectators: 0,
    activity: null,
    chat: null,
    offline: false,
    gone: false,
    delay: "",
    tip: null,
    page: "",
  };
}

/**
 * @param {Model} model
 * @param {ServerMessage} message
 * @returns {Partial<Model>}
 */
export function received(model, message) {
  if (message.type === "state") return withState(model, message);
  if (message.type === "presence")
    return { connected: message.connected, spectators: message.spectators };
  if (message.type !== "activity" && message.type !== "chat") return {};
  const kept = (message.fresh && model[message.type]) || [];
  return { [message.type]: [...kept, ...message.lines] };
}

/**
 * @param {Model} model
 * @param {State} state
 * @returns {Partial<Model>}
 */
function withState(model, state) {
  const before = model.state;
  const rewound = state.branch !== before.branch;
  // What was fetched or advised for one player's eyes must not outlast them.
  const outdated = rewound || state.you.viewer !== before.you.viewer;
  const changes = {
    state,
    story: extended(model.story, state),
    passing: [...(isCaughtUp(model) ? [before] : model.passing), state],
    ...(outdated && { lookingAt: null, past: null, feedback: null }),
  };
  const jump = rewound || state.start > before.length || model.lookingAt !== null;
  return jump ? { ...changes, ...caughtUp(changes) } : changes;
}

/**
 * The next step that has a scene to be animated to. Those before it are only told.
 * @param {Model} model
 * @returns {Drawn | undefined}
 */
export function nextToAnimate({ story, told, state, passing }) {
  const step = stepsOf(story, told, state.length).find(({ scene }) => scene);
  if (!step) return undefined;
  const own = passing.find(({ length }) => length === step.number + 1)?.frame.scene;
  const scene = step.scene === "frame" ? own : step.scene;
  return scene ? { ...step, scene } : undefined;
}

/**
 * Skip whatever is left to play out.
 * @param {{state: State}} model
 */
export function caughtUp({ state }) {
  return { told: state.length, animating: null, passing: [] };
}

/** @param {Model} model */
export function isCaughtUp({ state, told, animating }) {
  return told === state.length && !animating;
}

/** @param {Model} model */
export function isOver(model) {
  return Boolean(model.state.table.result) && isCaughtUp(model);
}

/**
 * The result, unless the board is at an earlier position or still on its way to the end.
 * @param {Model} model
 */
export function resultOf(model) {
  return isOver(model) && !model.past ? model.state.table.result : null;
}

/**
 * How many tokens lead to the position on show, or to the one that is on its way.
 * @param {Model} model
 */
export function numberOf({ lookingAt, told }) {
  return lookingAt ?? told;
}

/**
 * @param {Model} model
 * @returns {Position} The one on show.
 */
export function positionOf(model) {
  if (model.past) return model.past;
  const reached = model.passing.findLast(({ length }) => length <= model.told);
  const { frame, table } = (!isCaughtUp(model) && reached) || model.state;
  const scene = model.animating?.scene ?? frame.scene;
  return { frame: { ...frame, scene }, standing: table.seats.map((seat) => seat.standing) };
}

/**
 * The seat whose turn is on show.
 * @param {Model} model
 */
export function seatOnTurn(model) {
  const step = model.animating ?? stepsOf(model.story, model.told, model.told + 1)[0];
  return step?.seat ?? positionOf(model).frame.view.turn;
}

/**
 * The events of the turn that led to the position on show.
 * @param {Model} model
 */
export function lastEvents({ story, past, told }) {
  const number = past?.number ?? told;
  if (number <= story.first) return past?.step?.events ?? [];
  return eventsOf(story, turnStart(story, number), number);
}

/**
 * What led to the position on show.
 * @param {Model} model
 */
export function captionOf(model) {
  const { story, past, told } = model;
  const number = past?.number ?? told;
  const turn = turnsAt(story, number).at(-1);
  if (turn?.stop === number && turn.text) return turn.text;
  return textOf(past ? lastEvents(model) : eventsOf(story, told - 1, told));
}

/**
 * Only a later step ends it, however late the board shows those that came before.
 * @param {Model} model
 */
export function feedbackOf({ feedback, told }) {
  return feedback && told <= feedback.length ? feedback : null;
}

/**
 * Changes whenever the board must be set out and offered anew, and not when someone is renamed.
 * It is "" while the board is between positions.
 * @param {Model} model
 */
export function boardKey(model) {
  const { state, past, lookingAt, offline, failedMoves } = model;
  if (past) return `past ${past.number} ${past.gesture?.token}`;
  if (lookingAt !== null || !isCaughtUp(model)) return "";
  const { branch, length, you, turn, table } = state;
  return String([branch, length, you.viewer, turn?.seat, !table.result, offline, failedMoves]);
}

/**
 * Whether this device is to enter what its own dice gave.
 * @param {State} state
 */
export function wantsEntry({ table, turn, frame }) {
  return table.own_dice && turn !== null && frame.view.to_move !== turn.seat;
}

/**
 * Whether this is the seat that sentences call "you": a shared device has none.
 * @param {State} state
 * @param {number} seat
 */
export function isYou({ you }, seat) {
  return you.seats.length === 1 && you.seats[0] === seat;
}

/**
 * Seats as an argument of a message.
 * @param {State} state
 * @param {number[]} seats
 */
export function who({ table, you }, seats) {
  return playersOf(table, you.seats, seats);
}

/**
 * @param {State} state
 * @param {number} seat
 */
export function nameOf({ table, you }, seat) {
  return seatName(table, you.seats, seat);
}

/**
 * @param {Model} model
 * @param {number} seat
 */
export function isAway({ state: { table, you }, connected }, seat) {
  const absent = !connected.includes(seat) && !you.seats.includes(seat);
  return absent && table.seats[seat].kind === "person";
}

/**
 * The table at which this one's players go on: a rematch, or the same game without someone.
 * @param {State} state
 */
export function nextTable({ table, you }) {
  return you.next_table ?? table.rematch;
}

/**
 * The lines of activity or chat that have come since the first batch.
 * @template {{number: number}} Line
 * @param {Line[] | null} lines
 * @param {Line[] | null} before
 */
export function newLines(lines, before) {
  if (!lines || !before || lines === before) return [];
  return lines.filter(({ number }) => number > (before.at(-1)?.number ?? -1));
}

/**
 * What a screen reader should hear of a change.
 * @param {Model} model
 * @param {Model} before
 */
export function announcements(model, before) {
  const { state, story, past, feedback, offline } = model;
  const link = offline ? t("The connection is lost. Trying again…") : t("The connection is back.");
  const steps = state.branch === before.state.branch ? stepsOf(story, before.told, model.told) : [];
  const moved = boardKey(model) && boardKey(model) !== boardKey(before);
  return [
    offline !== before.offline && link,
    ...steps.map((step) => textOf(newsOf(step))),
    moved && (past ? captionOf(model) : (state.table.result?.text ?? state.frame.prompt)),
    feedback !== before.feedback && feedback?.text,
  ].flatMap((text) => text || []);
}
