/** Setting a table: how many play, who they are, and by which rules. */

import { studyAddress } from "../analysis/address.js";
import { Refusal, request, setupOf } from "../api.js";
import { botsFor, catalogue, gameNamed, isOnline, pictureOf } from "../catalogue.js";
import { addressOf, choiceOf } from "../choice.js";
import { messageOf } from "../dialog.js";
import { button, fill, h, refill, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, choices, group } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { offerKit } from "../printing.js";
import { go, rewriteAddress, setTitle } from "../router.js";
import { actionForm, startTable } from "../starting.js";
import { Boards } from "./boards.js";
import { optionFields, plain, presetList, presetOf } from "./rules.js";
import { Seating } from "./seating.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */

/** @typedef {{choice: Choice, ownDice: boolean}} Draft Kept in the tab until the game starts. */

const CHECK_AFTER_MILLISECONDS = 250;

/** @param {import("../router.js").Visit} visit */
export async function show(visit) {
  const [game, online] = await Promise.all([
    gameNamed(visit.parts[0]),
    isOnline(),
    useStyle("setup/setup"),
  ]);
  if (visit.signal.aborted) return;
  const left = recall(`setup.${game.id}`, /** @type {Draft | null} */ (null), "sessionStorage");
  const choice = left && !String(visit.query) ? left.choice : choiceOf(visit);
  if (!game.players.includes(choice.players)) choice.players = game.players[0];
  setTitle(game.title);
  const draft = { choice, ownDice: left?.ownDice ?? false };
  const form = setupForm(game, draft, new Seating(await catalogue(), online));
  const parts = [h("div", { class: "card" }, form), extras(game, choice)];
  fill(visit.root, h("div", { class: "page setup" }, heading(game), parts));
}

/**
 * @param {Game} game
 * @param {Draft} draft Changed in place as the user chooses.
 * @param {Seating} seating
 */
function setupForm(game, draft, seating) {
  const { choice } = draft;
  const [presets, origin, options] = [h("div"), h("div"), h("div", { class: "options" })];
  const boardOption = game.options.find(({ name }) => name === "board");
  const boards = boardOption && new Boards(game, boardOption, choice, change);
  const advice = new Advice(seating);
  const save = () => remember(`setup.${game.id}`, draft, "sessionStorage");

  /** @param {Partial<Choice>} changes */
  function changeRule(changes) {
    Object.assign(choice, changes);
    // The address follows, so that a reload or Back finds the same choice.
    rewriteAddress(addressOf("new", choice));
    save();
    refill(presets, presetList(game, choice, change));
    boards?.show();
    advice.check(choice);
  }

  /** @param {Partial<Choice>} changes */
  function change(changes) {
    changeRule(changes);
    fill(options, optionFields(game, choice, changeRule));
    fill(origin, positionNote(choice, change));
    origin.hidden = !origin.firstChild;
    seating.show(game.seats[choice.players]);
  }

  /** @param {string} count */
  function recount(count) {
    const [players, id] = [Number(count), presetOf(game, choice)?.id];
    const preset = id && (game.presets[players].find((p) => p.id === id) ?? { options: {} });
    const { position: _, ...rules } = choice.options;
    change({ players, options: preset ? preset.options : rules });
  }

  /** @param {HTMLFormElement} form */
  async function start(form) {
    const wish = { ...setupOf(choice), ...seating.wish(), own_dice: draft.ownDice };
    await startTable(wish, form).catch((error) => {
      advice.clear();
      throw new Error(plain(messageOf(error)));
    });
    remember(`setup.${game.id}`, null, "sessionStorage");
  }

  change({});
  const counts = Object.fromEntries(game.players.map((count) => [count, `${count} players`]));
  const atRealTable = "Play on paper and enter each spin and draw. Bygones checks and scores.";
  const form = actionForm(
    "Start the game",
    start,
    origin,
    choices("How many", counts, String(choice.players), recount),
    group("Who plays", seating.element),
    game.chance &&
      checkbox("We use our own dice", atRealTable, draft.ownDice, (checked) => {
        draft.ownDice = checked;
        save();
      }),
    boards?.featured && boards.element,
    presets,
    h(
      "details",
      { open: !presetOf(game, choice) },
      h("summary", {}, "House rules"),
      !boards?.featured && boards?.element,
      options,
    ),
  );
  form.querySelector(".finish")?.prepend(advice.element);
  return form;
}

/** What the server says of the set-up: if it cannot be played or is lopsided, and which bots can. */
class Advice {
  element = h("p", { class: "notice warning", role: "status" });
  #timer = 0;

  /** @param {Seating} seating */
  constructor(seating) {
    this.seating = seating;
  }

  /** @param {Choice} choice */
  check(choice) {
    this.clear();
    const timer = setTimeout(async () => {
      botsFor(choice).then((bots) => timer === this.#timer && this.seating.offer(bots));
      /** @type {string[]} */
      const found = await request("setups", setupOf(choice)).then(
        ({ warnings }) => warnings ?? [],
        (error) => (error instanceof Refusal && error.code !== "offline" ? [error.message] : []),
      );
      if (timer === this.#timer) fill(this.element, found.map(plain).join(" "));
    }, CHECK_AFTER_MILLISECONDS);
    this.#timer = timer;
  }

  clear() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    fill(this.element);
  }
}

/**
 * @param {Choice} choice
 * @param {(changes: Partial<Choice>) => void} change
 */
function positionNote(choice, change) {
  if (!choice.options.position) return null;
  const drop = () => {
    const { position: _, ...options } = choice.options;
    change({ options });
  };
  const undo = button("Start from the beginning", drop, { class: "link" });
  return h("p", { class: "notice" }, "This game starts from the position that you chose. ", undo);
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
      button([icon("chart"), "Analyse"], () => go(studyAddress("analysis", { choice }))),
      parts.includes("position") &&
        button([icon("pencil"), "Set up a position"], () => go(studyAddress("editor", { choice }))),
      parts.includes("kit") && button([icon("print"), "Print a kit"], () => offerKit(choice)),
    ),
  );
}
