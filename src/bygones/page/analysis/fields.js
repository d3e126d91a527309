/** The editor's fields, grouped by seat. They are made once, so that typing is never disturbed. */

import { badge } from "../badge.js";
import { h } from "../dom.js";
import { field, select } from "../inputs.js";

/** @import {Field, Place} from "../protocol.js" */

/**
 * Have a field hand over what is entered. Returns what shows a value there, unless the user is typing.
 * @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} input
 * @param {(value: string) => unknown} set
 * @returns {(value: string) => void}
 */
export function bound(input, set) {
  let typing = false;
  const enter = () => {
    if (typing) set(input.value);
    typing = false;
  };
  input.addEventListener("input", () => {
    typing = true;
  });
  input.addEventListener("change", enter);
  input.addEventListener("blur", enter);
  return (value) => {
    if (!typing) input.value = value;
  };
}

export class Fields {
  /** @type {Map<string, (value: string) => void>} What shows a value, by its field's key. */
  #showers = new Map();

  /**
   * @param {Field[]} fields
   * @param {Place[]} seats
   * @param {(key: string, value: string) => unknown} set
   */
  constructor(fields, seats, set) {
    this.set = set;
    const groups = [...new Set([null, ...fields.map(({ seat }) => seat)])].map((seat) => {
      const place = seat === null ? null : seats[seat];
      const own = fields.filter((one) => one.seat === seat).map((one) => this.#control(one));
      const legend = place && h("legend", {}, badge(place.colour), place.name);
      return h("fieldset", {}, legend, h("div", { class: "fields" }, own));
    });
    this.element = h("div", { class: "stack" }, groups);
  }

  /** @param {Record<string, string>} values */
  show(values) {
    for (const [key, show] of this.#showers) show(values[key]);
  }

  /** @param {Field} one */
  #control(one) {
    const { key, label, numbers, choices, several } = one;
    const entries = Object.entries(choices);
    if (several && entries.length) return this.#ticks(one);
    const range = numbers && { type: "number", min: numbers[0], max: numbers[1] };
    const input = entries.length
      ? select(entries, "", () => {})
      : h("input", { autocapitalize: "none", spellcheck: "false", ...range });
    this.#showers.set(
      key,
      bound(input, (value) => this.set(key, value)),
    );
    return field(label, input);
  }

  /** @param {Field} one */
  #ticks({ key, label, choices }) {
    const words = Object.keys(choices);
    const onchange = () => this.set(key, words.filter((_, n) => boxes[n].checked).join(","));
    /** @type {HTMLInputElement[]} */
    const boxes = words.map(() => h("input", { type: "checkbox", onchange }));
    this.#showers.set(key, (value) => {
      for (const [n, box] of boxes.entries()) box.checked = value.split(",").includes(words[n]);
    });
    const ticks = words.map((word, n) => h("label", { class: "tick" }, boxes[n], choices[word]));
    return h(
      "details",
      { class: "ticks" },
      h("summary", {}, label),
      h("div", { class: "row" }, ticks),
    );
  }
}
