/** The page that an invitation leads to. */

import { isOffline, Refusal, request } from "../api.js";
import { catalogue, gameNamed, pictureOf } from "../catalogue.js";
import { fill, h, useStyle } from "../dom.js";
import { field, select } from "../inputs.js";
import { forget, keep, newSecret, note, secretOf } from "../keyring.js";
import { recall, remember } from "../memory.js";
import { go, setTitle } from "../router.js";
import { actionForm } from "../starting.js";
import { summaryOf } from "../summaries.js";
import { terms } from "../table/terms.js";
import { t } from "../words.js";

/** @import {Join, Table} from "../protocol.js" */

/** How long each try to join may take, in milliseconds. */
const TRIES = [5000, 10_000, 30_000];
/** A messaging app may cut a link short, or take the full stop after it for a part of it. */
const INVITATION = /^[0-9a-f]{20}/;
const CUT_SHORT = t("This invitation is cut short. Ask for the link again, and copy all of it.");

/** @param {import("../router.js").Visit} visit */
export async function show({ root, parts: [id, code = ""], signal }) {
  const [{ table, seats }, { limits }] = await Promise.all([
    summaryOf({ id, secret: secretOf(id) }),
    catalogue(),
    useStyle("online/online"),
  ]);
  if (signal.aborted) return;
  if (seats.length) return go(`#/table/${id}`, { replace: true });
  const invitation = code.toLowerCase().match(INVITATION)?.[0];
  if (invitation) note(id, { invitation });
  setTitle(t("An invitation to {title}", { title: table.title }));
  const game = await gameNamed(table.game);
  const company = table.seats.filter(({ open }) => !open).map(({ label }) => label);
  const open = !table.result && table.seats.some((seat) => seat.open);
  const full = t(
    "Every seat is taken. If one is yours, open your personal link, or ask the others to go on at a new table.",
  );
  const closed = table.result ? t("This game is over.") : open ? CUT_SHORT : full;
  const links = h(
    "p",
    { class: "row" },
    h("a", { href: `#/table/${id}` }, table.result ? t("See the game") : t("Just watch")),
    game.parts.includes("guide") && h("a", { href: `#/guide/${game.id}` }, t("Learn the game")),
  );
  const card = h(
    "div",
    { class: "card narrow stack welcome" },
    h("p", { class: "kicker ruled" }, t("You are invited to play")),
    h(
      "div",
      { class: "billing" },
      pictureOf(game),
      h("h1", {}, table.title),
      company.length > 0 && h("p", {}, t("with {names}", { names: company })),
    ),
    terms(table),
    open && invitation
      ? joiningForm(table, invitation, limits.name)
      : h("p", { class: "notice" }, closed),
    links,
  );
  fill(root, card);
}

/**
 * @param {Table} table
 * @param {string} invitation
 * @param {number} longestName
 */
function joiningForm(table, invitation, longestName) {
  /** @type {[string, string][]} */
  const open = table.seats.flatMap(({ open, title }, n) => (open ? [[String(n), title]] : []));
  const seat = select([["", t("Any seat")], ...open], "", () => {});
  const name = h("input", {
    value: recall("name", ""),
    maxlength: longestName,
    autocapitalize: "words",
    autocomplete: "nickname",
  });
  const start = () => {
    remember("name", name.value);
    const preferred = seat.value ? Number(seat.value) : null;
    return join(table.id, { invitation, name: name.value, seat: preferred });
  };
  const fields = [field(t("Your name"), name), open.length > 1 && field(t("Your seat"), seat)];
  return actionForm(t("Take my seat"), start, h("div", { class: "beside" }, fields));
}

/**
 * The secret is kept before it is sent, and asking twice gives the same seat, so no reply is needed.
 * @param {string} id
 * @param {Join} wish
 */
async function join(id, wish) {
  const held = secretOf(id);
  const secret = held ?? newSecret();
  keep({ id, secret });
  for (const patience of TRIES) {
    const timeout = new AbortController();
    setTimeout(() => timeout.abort(), patience);
    try {
      await request(`tables/${id}/join`, { ...wish, secret }, { signal: timeout.signal });
      return go(`#/table/${id}`, { replace: true });
    } catch (error) {
      if (isOffline(error) || timeout.signal.aborted) continue;
      // A proxy's error, unlike a refusal, may hide a seat that was given.
      if (!held && error instanceof Refusal && error.code === "refused") forget(id);
      throw error;
    }
  }
  throw new Error(t("The server cannot be reached. Try again: you will not lose a seat by it."));
}
