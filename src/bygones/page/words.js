/** Small helps with English. */

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} level */
export function botName(level) {
  return `${capital(level)} bot`;
}

/**
 * Red; Red and Blue; Red, Blue and Green.
 * @param {(string | number)[]} words
 * @param {"conjunction" | "disjunction"} [type]
 */
export function listing(words, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(words.map(String));
}

/**
 * A number with a true minus sign.
 * @param {number} number
 */
export function figure(number) {
  return String(number).replace("-", "−");
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @type {[Intl.RelativeTimeFormatUnit, number][]} */
const SPANS = [
  ["month", 2_630_000],
  ["week", 604_800],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

/** @param {number} time In Unix seconds. */
export function ago(time) {
  const age = Date.now() / 1000 - time;
  const span = SPANS.find(([, seconds]) => age >= seconds);
  if (!span) return "just now";
  const format = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
  return format.format(-Math.floor(age / span[1]), span[0]);
}
