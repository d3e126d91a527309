/** A quick trial of a board: bots play it for a few seconds. */

import { request, setupOf } from "../api.js";
import { messageOf, openDialog } from "../dialog.js";
import { fill, h } from "../dom.js";
import { percent, t } from "../words.js";

/** @typedef {{name: string, colour: string, share: number, low: number, high: number}} Side */
/** @typedef {{length: string, fairness: string, method: string, sides: Side[]}} Report */

/** @param {import("../choice.js").Choice} choice */
export async function runTrial(choice) {
  const waiting = t(
    "The bots are playing. It takes a few seconds, or up to a minute the first time.",
  );
  const news = h("div", { class: "stack trial", role: "status" });
  const leaving = new AbortController();
  const { signal } = leaving;
  openDialog(t("Quick trial"), news).addEventListener("close", () => leaving.abort());
  fill(news, h("p", { class: "notice" }, waiting));
  try {
    fill(news, report(await request("workshop/trial", setupOf(choice), { signal })));
  } catch (error) {
    fill(news, h("p", { class: "problem" }, messageOf(error)));
  }
}

/** @param {Report} told */
function report({ length, fairness, method, sides }) {
  return [
    h("p", {}, h("b", {}, t("Length.")), " ", length),
    h("p", {}, h("b", {}, t("Fairness.")), " ", fairness),
    h("ul", { class: "shares" }, sides.map(bar)),
    h("p", { class: "faint" }, method),
  ];
}

/** @param {Side} side */
function bar(side) {
  const { name, colour } = side;
  const [value, low, high] = [side.share, side.low, side.high].map((x) => Math.round(100 * x));
  const range = t("{low} to {high}", { low, high });
  const filled = h("span");
  Object.assign(filled.style, { width: `${value}%`, background: `var(--${colour})` });
  return h(
    "li",
    {},
    h("span", {}, name),
    h("span", { class: "bar" }, filled),
    h("span", {}, h("b", {}, percent(side.share)), h("small", {}, ` (${range})`)),
  );
}
