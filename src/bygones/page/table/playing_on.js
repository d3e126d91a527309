/** Starting a new game from an earlier position of this one. */

import { botsFor, catalogue, gameNamed, isOnline } from "../catalogue.js";
import { openDialog } from "../dialog.js";
import { h, useStyle } from "../dom.js";
import { Seating } from "../setup/seating.js";
import { actionForm, startTable } from "../starting.js";
import { t } from "../words.js";
import { numberOf } from "./model.js";

/** @param {import("./store.js").Store} store */
export async function playOn(store) {
  const [{ table, you }, length] = [store.model.state, numberOf(store.model)];
  const [game] = await Promise.all([gameNamed(table.game), useStyle("setup/setup")]);
  const mine = you.seats;
  const sitters = table.seats.map(({ name, level, minded, resigned }, n) => {
    if (level && !minded && !resigned) return { who: level, name: "" };
    return { who: mine.includes(n) || !mine.length ? "here" : "link", name };
  });
  const seating = new Seating(await catalogue(), await isOnline(), { sitters, hints: table.hints });
  seating.show(game.seats[table.players]);
  botsFor(store.choice).then((bots) => seating.offer(bots));

  /** @param {HTMLFormElement} form */
  async function start(form) {
    const record = await (await store.record()).text();
    await startTable({ record, length, own_dice: table.own_dice, ...seating.wish() }, form);
  }

  openDialog(
    t("Play on from here"),
    h("p", {}, t("This starts a new game from the position on the board. The old one is kept.")),
    actionForm(t("Play on"), start, seating.element, seating.hints),
  );
}
