/** The controls for the player count and the named way to play. */

import { h } from "../dom.js";
import { choices, field, select } from "../inputs.js";
import { presetOf } from "../setup/rules.js";
import { t } from "../words.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */

/**
 * @param {Game} game
 * @param {Choice} choice
 * @param {(choice: Choice) => unknown} choose
 */
export function waysToPlay(game, choice, choose) {
  // A board of one's own stays, so presets that only change the board would mean nothing.
  const presetsFor = (/** @type {number} */ players) =>
    game.presets[players].filter(
      (preset) =>
        !choice.board || presetOf(game, { ...choice, players }, preset.options) === preset,
    );
  const presets = presetsFor(choice.players);
  const current = presetOf(game, choice);
  const counts = Object.fromEntries(game.players.map((count) => [count, String(count)]));
  /** @type {[string, string][]} */
  const names = presets.map((preset) => [preset.id, preset.name]);
  if (!current) names.push(["", t("Your house rules")]);

  /**
   * @param {number} players
   * @param {string | undefined} id
   */
  function change(players, id) {
    const preset = presetsFor(players).find((other) => other.id === id);
    const way = preset && { game: game.id, options: preset.options };
    choose({ ...choice, players, ...way });
  }

  return [
    game.players.length > 1 &&
      choices(t("Players"), counts, String(choice.players), (count) => change(+count, current?.id)),
    field(
      h("span", { class: "kicker" }, t("Way to play")),
      select(names, current?.id ?? "", (id) => change(choice.players, id), { "data-key": "way" }),
    ),
  ];
}
