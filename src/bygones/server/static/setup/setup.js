/** Setting a table: how many play, who they are, and by which rules. */

import { setupOf } from "../api.js";
import { catalogue, gameNamed, pictureOf } from "../catalogue.js";
import { addressOf, choiceOf } from "../choice.js";
import { button, fill, h, refill, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, choices, group } from "../inputs.js";
import { offerKit } from "../printing.js";
import { go, setTitle } from "../router.js";
import { startingForm } from "../starting.js";
import { optionFields, presetList, presetOf } from "./rules.js";
import { Seating } from "./seating.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const choice = choiceOf(visit);
  const [game] = await Promise.all([gameNamed(choice.game), useStyle("setup/setup")]);
  if (!game.players.includes(choice.players)) choice.players = game.players[0];
  setTitle(game.title);
  const form = setupForm(game, choice, new Seating(await catalogue()));
  const parts = [h("div", { class: "card" }, form), extras(game, choice)];
  fill(visit.root, h("div", { class: "page setup" }, heading(game), parts));
}

/**
 * @param {Game} game
 * @param {Choice} choice Changed in place as the user chooses.
 * @param {Seating} seating
 */
function setupForm(game, choice, seating) {
  const presets = h("div");
  const options = h("div", { class: "options" });
  let ownDice = false;

  /** @param {Partial<Choice>} changes */
  function changeRule(changes) {
    Object.assign(choice, changes);
    // The address follows, so that a reload or Back finds the same choice.
    history.replaceState(null, "", addressOf("new", choice));
    refill(presets, presetList(game, choice, change));
  }

  /** @param {Partial<Choice>} changes */
  function change(changes) {
    changeRule(changes);
    fill(options, optionFields(game, choice, changeRule));
    seating.show(game.seats[choice.players]);
  }

  /** @param {string} count */
  function recount(count) {
    const [players, id] = [Number(count), presetOf(game, choice)?.id];
    const preset = id && (game.presets[players].find((p) => p.id === id) ?? { options: {} });
    change({ players, options: preset ? preset.options : choice.options });
  }

  change({});
  const counts = Object.fromEntries(game.players.map((count) => [count, `${count} players`]));
  const atRealTable = "Play on paper and enter each spin and draw. Bygones checks and scores.";
  return startingForm(
    "Start the game",
    "tables",
    () => ({ ...setupOf(choice), ...seating.wish(), own_dice: ownDice }),
    choices("How many", counts, String(choice.players), recount),
    group("Who plays", seating.element),
    presets,
    h("details", { open: !presetOf(game, choice) }, h("summary", {}, "House rules"), options),
    game.chance &&
      checkbox("We use our own dice", atRealTable, ownDice, (checked) => {
        ownDice = checked;
      }),
  );
}

/** @param {Game} game */
function heading({ title, year }) {
  return h(
    "div",
    { class: "heading centred" },
    h("p", { class: "kicker ruled" }, year),
    h("h1", {}, title),
  );
}

/**
 * @param {Game} game
 * @param {Choice} choice
 */
function extras(game, choice) {
  const { id, story, parts } = game;
  return h(
    "div",
    { class: "extras stack" },
    pictureOf(game),
    h("p", {}, story),
    h(
      "div",
      { class: "row" },
      parts.includes("guide") && button([icon("play"), "Learn"], () => go(`#/guide/${id}`)),
      parts.includes("rulebook") &&
        button([icon("book"), "Rules"], () => go(addressOf("rules", choice))),
      parts.includes("kit") && button([icon("print"), "Print a kit"], () => offerKit(choice)),
    ),
  );
}
