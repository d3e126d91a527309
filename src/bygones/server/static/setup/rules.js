/** The named ways to play, and behind them every single option. */

import { addressOf } from "../choice.js";
import { h } from "../dom.js";
import { field, group, radio, select, tick } from "../inputs.js";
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
    const set = (/** @type {string} */ value) => {
      change({ options: { ...choice.options, [option.name]: value } });
    };
    if (option.name === "board") return boardField(game, option, choice, change);
    const value = settingOf(option, choice.options);
    const control = option.numbers || option.free ? typed : listed;
    return field(capital(option.meaning), control(option, value, set));
  });
}

/**
 * @param {Option} option
 * @param {string} value
 * @param {(value: string) => void} set
 */
function listed({ choices }, value, set) {
  return [
    select(
      choices.map((choice) => [choice.value, capital(choice.meaning)]),
      value,
      set,
    ),
  ];
}

/**
 * @param {Option} option
 * @param {string} value
 * @param {(value: string) => void} set
 */
function typed({ numbers, choices }, value, set) {
  const range = numbers && { type: "number", min: numbers[0], max: numbers[1] };
  const input = h("input", { value, required: true, ...range });
  input.addEventListener("input", () => set(input.value));
  const usual = choices.map((choice) => `${choice.value}: ${choice.meaning}`).join(" · ");
  return [input, h("small", { class: "faint" }, usual)];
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
  const workshop = h("a", { href: "#/workshop" }, "Make or open a board in the workshop");
  workshop.addEventListener("click", () => {
    workshop.href = addressOf("workshop", choice);
  });
  const value = board ? "" : settingOf(option, choice.options);
  return h(
    "div",
    {},
    field(capital(option.meaning), listed({ ...option, choices }, value, set)),
    game.parts.includes("workshop") && h("p", { class: "faint" }, workshop),
  );
}
