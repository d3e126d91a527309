/** Choosing a table's clock. */

import { fill, h } from "../dom.js";
import { choices, field, select } from "../inputs.js";
import { t } from "../words.js";

/** @import {TimeControl} from "../protocol.js" */

const STEPS = {
  minutes: [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180],
  increment: [0, 1, 2, 3, 5, 10, 15, 20, 30, 60],
  days: [1, 2, 3, 5, 7, 14],
};
/** @type {Record<string, TimeControl>} */
const USUAL = { minutes: { minutes: 10, increment: 5 }, days: { days: 3 } };

/**
 * @param {TimeControl | null} clock
 * @param {boolean} online Days a move need a server, which keeps the time while the page is shut.
 * @param {(clock: TimeControl | null) => void} change
 */
export function clockField(clock, online, change) {
  const amounts = h("div", { class: "amounts" });
  const labels = {
    minutes: t("Minutes each"),
    increment: t("Extra seconds a turn"),
    days: t("Days for each turn"),
  };
  /** @param {keyof typeof STEPS} name */
  const amount = (name) => {
    const choose = (/** @type {string} */ value) => {
      clock = { ...clock, [name]: Number(value) };
      change(clock);
    };
    /** @type {[number, string][]} */
    const entries = STEPS[name].map((step) => [step, String(step)]);
    return field(labels[name], select(entries, clock?.[name] ?? 0, choose));
  };
  const draw = () =>
    fill(
      amounts,
      clock && (clock.days ? amount("days") : [amount("minutes"), amount("increment")]),
    );
  const kinds = { none: t("No clock"), minutes: t("Minutes"), ...(online && { days: t("Days") }) };
  const chosen = clock?.days ? "days" : clock ? "minutes" : "none";
  const element = choices(t("Clock"), kinds, chosen, (kind) => {
    clock = USUAL[kind] ?? null;
    change(clock);
    draw();
  });
  element.append(draw());
  return element;
}
