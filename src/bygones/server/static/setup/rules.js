/** The named ways to play, and behind them every single option. */

import { addressOf } from "../choice.js";
import { button, h } from "../dom.js";
import { field, group, radio, tick } from "../inputs.js";
import { go } from "../router.js";
import { capital } from "../words.js";

/** @import {Game, Option, Preset, Value} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */

/**
 * The preset that a choice amounts to, if any.
 * @param {Game} game
 * @param {Choice} choice
 */
export function presetOf(game, choice) {
  /** @param {Preset} preset */
  const matches = (preset) =>
    game.options.every(
      (option) => settingOf(option, choice.options) === settingOf(option, preset.options),
    );
  return choice.board ? undefined : game.presets[choice.players].find(matches);
}

/**
 * @param {Option} option
 * @param {Record<string, Value>} options
 */
export function settingOf(option, options) {
  return String(options[option.name] ?? option.choices[0].value);
}

/**
 * @param {Game} game
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => void} change
 */
export function presetList(game, choice, change) {
  const chosen = presetOf(game, choice);
  const entries = game.presets[choice.players].map((preset) => {
    const choose = () => change({ options: preset.options, board: undefined });
    return tick(radio("preset", preset.id, preset === chosen, choose), preset.name, preset.meaning);
  });
  const own = radio("preset", "", true, () => {});
  const note = choice.board ? "On your own board." : "As set below.";
  if (!chosen) entries.push(tick(own, "Your house rules", note));
  return group("Way to play", h("div", { class: "presets" }, entries));
}

/**
 * @param {Game} game
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => void} change
 */
export function optionFields(game, choice, change) {
  return game.options.map((option) => {
    if (option.name === "board") return boardField(game, option, choice, change);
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

/**
 * @param {Game} game
 * @param {Option} option
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => void} change
 */
function boardField(game, option, choice, change) {
  const { board } = choice;
  const own = { value: "", meaning: "your own board", mark: "" };
  const choices = board ? [own, ...option.choices] : option.choices;
  const set = (/** @type {string} */ value) => {
    change(value ? { board: undefined, options: { ...choice.options, board: value } } : { board });
  };
  const list = listed({ ...option, choices }, board ? "" : settingOf(option, choice.options), set);
  if (game.parts.includes("workshop")) {
    const visit = () => go(addressOf("workshop", choice));
    list.append(button("Make or open a board", visit, { class: "link" }));
  }
  return list;
}
