/** Setting a table: how many play, who they are, and by which rules. */

import { studyAddress } from "../analysis/address.js";
import { Refusal, request, setupOf } from "../api.js";
import { botsFor, catalogue, gameNamed, isOnline, pictureOf } from "../catalogue.js";
import { addressOf, choiceOf } from "../choice.js";
import { messageOf } from "../dialog.js";
import { button, fill, h, refill, useStyle } from "../dom.js";
import { icon } from "../icons.js";
import { checkbox, playerCounts } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { offerKit } from "../printing.js";
import { go, rewriteAddress, setTitle } from "../router.js";
import { actionForm, startTable } from "../starting.js";
import { t } from "../words.js";
import { Boards } from "./boards.js";
import { clockField } from "./clock.js";
import { optionFields, plain, presetList, presetOf } from "./rules.js";
import { Seating } from "./seating.js";

/** @import {Game} from "../catalogue.js" */
/** @import {Choice} from "../choice.js" */

/**
 * Kept in the tab until the game starts.
 * @typedef {{choice: Choice, ownDice: boolean, clock: import("../protocol.js").TimeControl | null}} Draft
 */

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
  const draft = { choice, ownDice: left?.ownDice ?? false, clock: left?.clock ?? null };
  const form = setupForm(game, draft, new Seating(await catalogue(), online));
  const about = h("div", { class: "about stack" }, pictureOf(game), h("p", {}, game.story));
  fill(visit.root, h("div", { class: "page setup" }, h("h1", {}, game.title), about, form));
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

  /** @param {number} players */
  function recount(players) {
    const id = presetOf(game, choice)?.id;
    const same = game.presets[players].find((other) => other.id === id && other.offered);
    const preset = id && (same ?? { options: {} });
    const { position: _, ...rules } = choice.options;
    change({ players, options: preset ? preset.options : rules });
  }

  /** @param {HTMLFormElement} form */
  async function start(form) {
    const { ownDice, clock } = draft;
    const wish = { ...setupOf(choice), ...seating.wish(), own_dice: ownDice, clock };
    await startTable(wish, form).catch((error) => {
      advice.clear();
      throw new Error(plain(messageOf(error)));
    });
    remember(`setup.${game.id}`, null, "sessionStorage");
  }

  change({});
  const atRealTable = t("Play on paper and enter each spin and draw. Bygones checks and scores.");
  const rest = h(
    "div",
    { class: "rest stack" },
    clockField(draft.clock, seating.online, (clock) => {
      draft.clock = clock;
      save();
    }),
    seating.hints,
    game.chance &&
      checkbox(t("We use our own dice"), atRealTable, draft.ownDice, (checked) => {
        draft.ownDice = checked;
        save();
      }),
    boards?.element,
    h("details", { open: !presetOf(game, choice) }, h("summary", {}, t("House rules")), options),
    extras(game, choice),
  );
  const counts = game.players.length > 1 && playerCounts(game.players, choice.players, recount);
  const fields = [origin, counts, seating.element, presets, rest];
  const form = actionForm(t("Start the game"), start, ...fields);
  /** @param {boolean} opened */
  const unfold = (opened) => {
    form.classList.toggle("opened", opened);
    more.setAttribute("aria-expanded", String(opened));
  };
  const more = button([t("More"), icon("down")], () => unfold(!form.matches(".opened")));
  unfold(draft.ownDice || Boolean(choice.board || draft.clock) || !presetOf(game, choice));
  // A browser cannot point at a mistake in a field that is folded away.
  form.addEventListener("invalid", () => unfold(true), true);
  form.querySelector(".finish")?.prepend(advice.element);
  form.querySelector(".finish .primary")?.before(more);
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
  const undo = button(t("Start from the beginning"), drop, { class: "link" });
  const note = t("This game starts from the position that you chose.");
  return h("p", { class: "notice" }, note, " ", undo);
}

/**
 * @param {Game} game
 * @param {Choice} choice
 */
function extras(game, choice) {
  const { id, parts } = game;
  return h(
    "div",
    { class: "extras row" },
    parts.includes("guide") && button([icon("play"), t("Learn")], () => go(`#/guide/${id}`)),
    parts.includes("rulebook") &&
      button([icon("book"), t("Rules")], () => go(addressOf("rules", choice))),
    parts.includes("ladder") && button([icon("flag"), t("Ladder")], () => go(`#/ladder/${id}`)),
    button([icon("chart"), t("Analyse")], () => go(studyAddress("analysis", { choice }))),
    parts.includes("position") &&
      button([icon("pencil"), t("Set up a position")], () =>
        go(studyAddress("editor", { choice })),
      ),
    parts.includes("kit") && button([icon("print"), t("Print a kit")], () => offerKit(choice)),
  );
}
