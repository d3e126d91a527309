/** The clocks on show. The service keeps the time, and the page only counts down from its word. */

import { h } from "../dom.js";
import { locale, t } from "../words.js";

/** @import {Clock} from "../protocol.js" */

const [SECOND, MINUTE, HOUR] = [1000, 60_000, 3_600_000];
const LOW = 20 * SECOND;
const TICK = 200;
/** A longer gap between two ticks, or a step back, means a sleep or a change of the device's time. */
const GAP = 3 * SECOND;

/** @type {WeakMap<Clock, number>} By `Date`, since `performance.now` stops while a phone sleeps. */
const heardAt = new WeakMap();

/**
 * @param {Clock} clock
 * @param {number} seat
 * @param {number} passed The milliseconds since the service told it.
 */
export function timeLeft({ left, running, delay }, seat, passed) {
  return Math.max(0, left[seat] - (seat === running ? Math.max(0, passed - delay) : 0));
}

/**
 * 4:05 or 1:04:05, rounded up so that 0:00 means run out; or days and hours, for such a clock.
 * @param {number} time
 * @param {Pick<Clock, "days">} clock
 */
export function face(time, { days }) {
  /** @type {(count: number, unit: string) => string} */
  const amount = (count, unit) =>
    count.toLocaleString(locale, { style: "unit", unit, unitDisplay: "narrow" });
  if (days && time > HOUR) {
    const hours = Math.floor((time + MINUTE) / HOUR);
    const parts = [hours >= 24 && amount(Math.floor(hours / 24), "day")];
    return [...parts, hours % 24 && amount(hours % 24, "hour")].filter(Boolean).join(" ");
  }
  const seconds = Math.ceil(time / SECOND);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ count) => String(count).padStart(2, "0");
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @param {Clock} clock */
export function clockTerms({ minutes, increment, days }) {
  if (days) return t("{days:one=# day|other=# days} for each turn.", { days });
  return t(
    "{minutes:one=# minute|other=# minutes} each{increment:0=|one=, and # second more a turn|other=, and # seconds more a turn}. Your clock starts after your first move.",
    { minutes, increment },
  );
}

/**
 * A seat's clock, for its plaque. It stays equal to a fresh one as it ticks, since its text is in a
 * shadow tree: a plaque that was drawn anew would lose the tap that is on it.
 * @param {import("../protocol.js").Table} table
 * @param {number} seat
 */
export function seatClock({ clock, seats }, seat) {
  if (!clock) return null;
  const label = t("Time left: {name}", { name: seats[seat].label });
  return h("div", { class: "clock", role: "timer", "aria-label": label });
}

/**
 * @param {import("./store.js").Store} store
 * @param {HTMLElement} plaques
 * @param {(text: string) => void} say Words for a screen reader.
 */
export function runClocks(store, plaques, say) {
  if (!store.table.clock) return;
  const { signal } = store;
  let [ticked, warned] = [Date.now(), false];

  function draw() {
    const { table, you } = store.model.state;
    const clock = /** @type {Clock} */ (table.clock);
    const heard = heardAt.get(clock) ?? Date.now();
    heardAt.set(clock, heard);
    plaques.querySelectorAll(".clock").forEach((element, seat) => {
      const left = timeLeft(clock, seat, Date.now() - heard);
      const state = seat !== clock.running ? "" : left < LOW ? "low" : "running";
      const root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
      const fresh = h("bdi", { part: `time ${state}` }, face(left, clock));
      if (!fresh.isEqualNode(root.firstChild)) root.replaceChildren(fresh);
      if (!state || !you.seats.includes(seat)) return;
      if (state === "low" && !warned) say(t("You are nearly out of time."));
      warned = state === "low";
    });
  }

  /** What came during a sleep was heard late. If the link is dead, the next one brings a state. */
  async function ask() {
    if (document.hidden || store.table.result) return;
    const reply = await store.link.ask({ type: "clock" }).catch(() => null);
    const { state } = store.model;
    if (reply) store.update({ state: { ...state, table: { ...state.table, clock: reply.clock } } });
  }

  const timer = setInterval(() => {
    const gap = Date.now() - ticked;
    ticked += gap;
    if (gap < 0 || gap > GAP) ask();
    draw();
  }, TICK);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", ask, { signal });
  store.subscribe(draw);
}
