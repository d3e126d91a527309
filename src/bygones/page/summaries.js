/** How tables stand, and what they want of this browser. */

import { request } from "./api.js";
import { t } from "./words.js";

/** @import {Summaries, Ticket} from "./protocol.js" */

/**
 * @param {Ticket[]} tables
 * @returns {Promise<Summaries>}
 */
export function summariesOf(tables) {
  return request("summaries", { tables });
}

/** @param {Ticket} ticket */
export async function summaryOf(ticket) {
  const { tables, damaged } = await summariesOf([ticket]);
  const summary = tables.find(({ table }) => table.id === ticket.id);
  if (summary) return summary;
  if (damaged.length) throw new Error(t("That table is damaged, and the server cannot read it."));
  throw new Error(t("There is no such table. The link may be cut short, or the game deleted."));
}
