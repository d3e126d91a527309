/** The page's texts in the reader's language. `docs/languages.md` has the syntax of a message. */

import { parsed } from "./templates.js";

/**
 * @typedef {{names: string[], you?: boolean}} Players The reader, if `you`, and the others by name.
 * @typedef {Record<string, string | number | (string | number)[] | Players | Node>} Arguments
 */

export let language = "en";
/** For `Intl`. Our English is British. */
export let locale = "en-GB";
/** @type {Map<string, string>} */
let messages = new Map();

/**
 * @param {string} code
 * @param {Record<string, string>} translations By their English.
 */
export function speak(code, translations) {
  language = code;
  locale = code === "en" ? "en-GB" : code;
  messages = new Map(Object.entries(translations));
}

/**
 * A message in the reader's language. Write the English as a literal, so that it is extracted.
 * @param {string} english
 * @param {Arguments} [values]
 */
export function t(english, values = {}) {
  return t.nodes(english, values).join("");
}

/**
 * For a sentence with elements in it, such as a link.
 * @param {string} english
 * @param {Arguments} values
 */
t.nodes = (english, values) => filled(messages.get(english) ?? english, values, "#");

/**
 * @param {string} template
 * @param {Arguments} values
 * @param {string} shown What `#` stands for.
 * @returns {(string | Node)[]}
 */
function filled(template, values, shown) {
  return parsed(template).flatMap((part) => {
    if (typeof part === "string") return part.replaceAll("#", () => shown);
    const value = values[part.name];
    if (typeof value === "object" && "nodeType" in value) return value;
    const [keys, words] = described(value, part);
    const form = [...keys, "other"].map((key) => part.forms.get(key)).find((f) => f !== undefined);
    const [first = "", ...rest] = form === undefined ? [words] : filled(form, values, words);
    return [part.opens && typeof first === "string" ? capital(first) : first, ...rest];
  });
}

/**
 * @param {Exclude<Arguments[string], Node>} value
 * @param {import("./templates.js").Field} field
 * @returns {[string[], string]} The keys of the forms that fit, the best first, and its words.
 */
function described(value, { spec, forms }) {
  if (typeof value === "string") return [[value, "one"], value];
  if (typeof value === "number") {
    const [, digits, style] = /\.(\d)([f%])$/.exec(spec) ?? [];
    const words = value.toLocaleString(locale, {
      style: style === "%" ? "percent" : "decimal",
      useGrouping: spec.startsWith(","),
      ...(digits && { minimumFractionDigits: +digits, maximumFractionDigits: +digits }),
    });
    return [[String(value), new Intl.PluralRules(locale).select(value)], figure(words)];
  }
  if (Array.isArray(value)) {
    if (forms.size) return described(value.length, { name: "", opens: false, spec: "", forms });
    return [[], listing(value, spec === "or" ? "disjunction" : "conjunction")];
  }
  const { names, you } = value;
  if (spec === "'s") return [[], you ? "your" : `${listing(names)}'s`];
  if (!you) return [names.length === 1 ? ["one"] : [], listing(names)];
  if (names.length && forms.has("you-and")) return [["you-and"], listing(names)];
  return [names.length ? [] : ["you"], listing([t("you"), ...names])];
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * Some seats as an argument of a message. A device that several share says "you" to none of them.
 * @param {{seats: {label: string}[]}} table
 * @param {number[]} held The reader's seats.
 * @param {number[]} seats
 * @returns {Players}
 */
export function playersOf(table, held, seats) {
  const others = seats.filter((seat) => held.length !== 1 || seat !== held[0]);
  return {
    names: others.map((seat) => table.seats[seat].label),
    you: others.length < seats.length,
  };
}

/**
 * What a seat is called in a list: "You", as in the story, until its player gives a name.
 * @param {{seats: {name: string, label: string}[]}} table
 * @param {number[]} held The reader's seats.
 * @param {number} seat
 */
export function seatName(table, held, seat) {
  const { name, label } = table.seats[seat];
  return String(held) === String(seat) && !name ? capital(t("you")) : label;
}

/** @param {string} level */
export function botName(level) {
  /** @type {Record<string, string>} */
  const names = {
    random: t("Random bot"),
    beginner: t("Beginner bot"),
    casual: t("Casual bot"),
    strong: t("Strong bot"),
    expert: t("Expert bot"),
    perfect: t("Perfect bot"),
  };
  return Object.hasOwn(names, level) ? names[level] : level;
}

/**
 * Red; Red and Blue; Red, Blue and Green.
 * @param {(string | number)[]} words
 * @param {"conjunction" | "disjunction"} [type]
 */
export function listing(words, type = "conjunction") {
  return new Intl.ListFormat(locale, { type }).format(words.map(String));
}

/**
 * A number with a true minus sign.
 * @param {number | string} number
 */
export function figure(number) {
  return String(number).replace("-", "−");
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return share.toLocaleString(locale, { style: "percent" });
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
  if (!span) return t("just now");
  const format = new Intl.RelativeTimeFormat(locale, { numeric: "auto" });
  return format.format(-Math.floor(age / span[1]), span[0]);
}
