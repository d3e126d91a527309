/** Labelled form controls. */

import { h } from "./dom.js";
import { t } from "./words.js";

/** @import {Child} from "./dom.js" */

/**
 * A few choices side by side, of which one is chosen.
 * @param {string} legend
 * @param {Record<string, string>} labels By value.
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function choices(legend, labels, chosen, choose) {
  const segments = Object.entries(labels).map(([value, label]) => {
    const input = radio(legend, value, value === chosen, () => choose(value));
    return h("label", {}, input, h("span", {}, label));
  });
  return group(legend, h("div", { class: "segments" }, segments));
}

/**
 * @param {number[]} counts
 * @param {number} chosen
 * @param {(players: number) => unknown} choose
 */
export function playerCounts(counts, chosen, choose) {
  const labels = counts.map((count) => [
    count,
    t("{count:one=# player|other=# players}", { count }),
  ]);
  const control = choices(t("How many play"), Object.fromEntries(labels), String(chosen), (count) =>
    choose(Number(count)),
  );
  control.querySelector("legend")?.classList.add("unseen");
  return control;
}

/**
 * @param {string} legend
 * @param {Child[]} controls
 */
export function group(legend, ...controls) {
  return h("fieldset", {}, h("legend", { class: "kicker" }, legend), ...controls);
}

/**
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {() => unknown} onchange
 */
export function radio(name, value, checked, onchange) {
  const key = `${name}: ${value}`;
  return h("input", { type: "radio", name, value, checked, onchange, "data-key": key });
}

/**
 * @param {string} label
 * @param {string} note
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 */
export function checkbox(label, note, checked, change) {
  const input = h("input", { type: "checkbox", checked, "data-key": label });
  input.addEventListener("change", () => change(input.checked));
  return tick(input, label, note);
}

/**
 * A checkbox or radio button with its label and a note below.
 * @param {HTMLInputElement} input
 * @param {string} label
 * @param {string} note
 */
export function tick(input, label, note) {
  return h("label", { class: "tick" }, input, h("span", {}, label, " ", h("small", {}, note)));
}

/**
 * @param {[string | number, string][]} entries Values and their labels.
 * @param {string | number} chosen
 * @param {(value: string) => unknown} choose
 * @param {import("./dom.js").Attributes} [attributes]
 */
export function select(entries, chosen, choose, attributes = {}) {
  const options = entries.map(([value, label]) =>
    h("option", { value, selected: String(value) === String(chosen) }, label),
  );
  const element = h("select", attributes, options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * @param {Child} label
 * @param {Child[]} control
 */
export function field(label, ...control) {
  return h("label", { class: "field" }, h("span", {}, label), ...control);
}
