/** A side's colour and shape, the same as on the boards, so that it reads in grey too. */

import { svg } from "./dom.js";

/** @type {Record<string, string>} */
const SHAPES = {
  red: "M1 10a9 9 0 1 0 18 0 9 9 0 1 0-18 0",
  blue: "M2 2h16v16H2z",
  green: "M10 1l10 17H0z",
  gold: "M10 0l3 6.6 7 .8-5.2 4.8 1.4 7L10 15.7l-6.2 3.5 1.4-7L0 7.4l7-.8z",
};

/** @param {string} colour */
export function badge(colour) {
  const attributes = { class: `badge ${colour}`, viewBox: "0 0 20 20", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: SHAPES[colour] }));
}
