/** A personal link, which brings its seat to this browser. */

import { ask } from "../dialog.js";
import { keep, secretOf } from "../keyring.js";
import { go } from "../router.js";
import { listing } from "../words.js";
import { summaryOf } from "./summaries.js";

/** @import {Summary} from "../protocol.js" */

/** @param {import("../router.js").Visit} visit */
export async function show({ parts: [id, secret = ""], signal }) {
  const held = secretOf(id);
  const [linked, own] = await Promise.all([
    summaryOf({ id, secret }),
    held && held !== secret ? summaryOf({ id, secret: held }) : null,
  ]);
  if (signal.aborted) return;
  if (!linked.seats.length && !linked.needs && held !== secret) {
    throw new Error("That link holds no seat at this table. It may have been cut short.");
  }
  if (!own?.seats.length || (await maySwitch(own, linked))) keep({ id, secret });
  // The secret leaves the address bar, from which links get shared.
  if (!signal.aborted) go(`#/table/${id}`, { replace: true });
}

/**
 * @param {Summary} own
 * @param {Summary} linked
 */
function maySwitch(own, linked) {
  /** @param {Summary} summary */
  const names = ({ table, seats }) => listing(seats.map((n) => table.seats[n].label));
  const loss = `This browser plays as ${names(own)}, and holds one link's seats at a time.`;
  const cure = "To get them back you will need their own personal link.";
  return ask(`Play as ${names(linked) || "another"}?`, `${loss} ${cure}`, "Change seats");
}
