/** A quick trial of a board: bots play it for a few seconds. */

import { request, setupOf } from "../api.js";
import { messageOf } from "../dialog.js";
import { fill, h } from "../dom.js";

/** @typedef {{name: string, colour: string, share: number, low: number, high: number}} Side */
/** @typedef {{length: string, fairness: string, method: string, sides: Side[]}} Report */

export class Trial {
  element = h("div", { class: "stack trial", role: "status" });
  /** @type {AbortController | null} */
  #running = null;

  /** @param {import("../choice.js").Choice} choice */
  async run(choice) {
    if (this.#running) return;
    this.#running = new AbortController();
    const { signal } = this.#running;
    const waiting = "The bots are playing. It takes a few seconds, and longer the first time.";
    fill(this.element, h("p", { class: "notice" }, waiting));
    try {
      fill(this.element, report(await request("workshop/trial", setupOf(choice), { signal })));
    } catch (error) {
      if (signal.aborted) return;
      fill(this.element, h("p", { class: "problem" }, messageOf(error)));
    }
    this.#running = null;
  }

  /** The board or the rules have changed, so the figures no longer hold. */
  forget() {
    this.#running?.abort();
    this.#running = null;
    fill(this.element);
  }
}

/** @param {Report} told */
function report({ length, fairness, method, sides }) {
  return [
    h("p", {}, h("b", {}, "Length. "), length),
    h("p", {}, h("b", {}, "Fairness. "), fairness),
    h("ul", { class: "shares" }, sides.map(bar)),
    h("p", { class: "faint" }, method),
  ];
}

/** @param {Side} side */
function bar(side) {
  const { name, colour } = side;
  const [value, low, high] = [side.share, side.low, side.high].map((x) => Math.round(100 * x));
  const filled = h("span");
  Object.assign(filled.style, { width: `${value}%`, background: `var(--${colour})` });
  return h(
    "li",
    {},
    h("span", {}, name),
    h("span", { class: "bar" }, filled),
    h("span", {}, h("b", {}, `${value}%`), h("small", {}, ` (${low} to ${high})`)),
  );
}
