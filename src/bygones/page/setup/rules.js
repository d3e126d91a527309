/** The named ways to play, and behind them every single option. */

import { h } from "../dom.js";
import { field, group, radio, tick } from "../inputs.js";
import { capital, t } from "../words.js";

/** @import {Game, Option, Preset, Value} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */

/**
 * The preset that a choice amounts to, if any. A user's own board goes with any preset.
 * @param {Game} game
 * @param {Choice} choice
 * @param {Preset["options"]} [options] In place of the choice's.
 */
export function presetOf(game, choice, options = choice.options) {
  const compared = game.options.filter(({ name }) => !(name === "board" && choice.board));
  return game.presets[choice.players].find((preset) =>
    compared.every((option) => settingOf(option, options) === settingOf(option, preset.options)),
  );
}

/**
 * @param {Option} option
 * @param {Record<string, Value>} options
 */
export function settingOf(option, options) {
  return String(options[option.name] ?? option.choices[0].value);
}

/**
 * The server's words without the `(name=value)` that it adds for the command line.
 * @param {string} text
 */
export function plain(text) {
  const words = capital(text.replace(/\s*\([^()]*\w=[^()]*\)/g, ""));
  return /[.!?…]$/.test(words) ? words : `${words}.`;
}

/**
 * @param {Game} game
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => void} change
 */
export function presetList(game, choice, change) {
  const chosen = presetOf(game, choice);
  const { position } = choice.options;
  // On a user's board, a preset that only picks one of ours is the same as another.
  const distinct = game.presets[choice.players]
    .filter((preset) => preset.offered || preset === chosen)
    .filter((preset) => !choice.board || presetOf(game, choice, preset.options) === preset);
  const entries = distinct.map((preset) => {
    const choose = () => change({ options: { ...preset.options, ...(position && { position }) } });
    const input = radio("preset", preset.id, preset === chosen, choose);
    return card(input, preset.name, plain(preset.meaning));
  });
  const own = radio("preset", "", true, () => {});
  if (!chosen)
    entries.push(card(own, t("Your house rules"), t("As you have set them under More.")));
  return group(
    t("Way to play"),
    choice.board && h("p", { class: "faint" }, t("Each is played on your board in place of ours.")),
    h("div", { class: "presets" }, entries),
  );
}

/**
 * @param {HTMLInputElement} input
 * @param {string} name
 * @param {string} note
 */
function card(input, name, note) {
  const label = tick(input, name, note);
  label.classList.toggle("chosen", input.checked);
  return label;
}

/**
 * Every option but the board.
 * @param {Game} game
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => void} change
 */
export function optionFields(game, choice, change) {
  return game.options
    .filter(({ name }) => name !== "board")
    .map((option) => {
      const set = (/** @type {string} */ value) => {
        change({ options: { ...choice.options, [option.name]: value } });
      };
      const control = option.numbers || option.free ? typed : listed;
      return control(option, settingOf(option, choice.options), set);
    });
}

/**
 * @param {Option} option
 * @param {string} chosen
 * @param {(value: string) => void} set
 */
function listed({ name, meaning, choices }, chosen, set) {
  const entries = choices.map((choice) => {
    const value = String(choice.value);
    const input = radio(name, value, value === chosen, () => set(value));
    return h("label", { class: "tick" }, input, capital(choice.meaning));
  });
  return h("fieldset", {}, h("legend", {}, capital(meaning)), entries);
}

/**
 * @param {Option} option
 * @param {string} value
 * @param {(value: string) => void} set
 */
function typed({ meaning, numbers, choices }, value, set) {
  const range = numbers && { type: "number", min: numbers[0], max: numbers[1] };
  const input = h("input", { value, required: true, ...range });
  input.addEventListener("input", () => set(input.value));
  // A browser cannot point at a mistake in a field that is folded away.
  input.addEventListener("invalid", () => input.closest("details")?.setAttribute("open", ""));
  const usual = choices.map((choice) => `${choice.value}: ${choice.meaning}`).join(" · ");
  return field(h("strong", {}, capital(meaning)), input, h("small", { class: "faint" }, usual));
}
