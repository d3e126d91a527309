/** What a table and a guided game share: the whole screen, and the look of its buttons. */

import { button, h, useStyle } from "../dom.js";
import { icon } from "../icons.js";

/** Where the drawer has a place of its own. The style sheets have the same query. */
export const WIDE = matchMedia("(min-width: 56rem) and (min-height: 32rem)");

export function loadStyles() {
  return Promise.all([useStyle("table/table"), useStyle("table/side")]);
}

/**
 * Give the view the whole screen, with no scrolling, until the user leaves.
 * @param {AbortSignal} signal
 */
export function takeScreen(signal) {
  document.body.classList.add("seated");
  signal.addEventListener("abort", () => document.body.classList.remove("seated"));
}

/**
 * A button for the bar, with its name under its icon.
 * @param {import("../icons.js").IconName} name
 * @param {string} label
 * @param {() => unknown} act
 * @param {boolean} [enabled]
 * @param {import("../dom.js").Attributes} [attributes]
 */
export function tool(name, label, act, enabled = true, attributes = {}) {
  const about = { class: "quiet tool", "data-key": label, "aria-disabled": !enabled && "true" };
  return button([icon(name), h("span", {}, label)], act, { ...about, ...attributes });
}
