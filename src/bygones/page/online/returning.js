/** A personal link, which brings its seat to this browser. */

import { toast } from "../dialog.js";
import { borrow, keep, secretOf } from "../keyring.js";
import { go } from "../router.js";
import { summaryOf } from "../summaries.js";
import { t } from "../words.js";

/** @param {import("../router.js").Visit} visit */
export async function show({ parts: [id, secret = ""], signal }) {
  const held = secretOf(id);
  const [linked, own] = await Promise.all([
    summaryOf({ id, secret }),
    held && held !== secret ? summaryOf({ id, secret: held }) : null,
  ]);
  if (signal.aborted) return;
  if (!linked.seats.length && held !== secret) {
    throw new Error(t("That link holds no seat at this table. It may have been cut short."));
  }
  // A browser keeps one secret for a table, and a friend's must not take the place of its own.
  borrow(own?.seats.length ? { id, secret } : null);
  if (own?.seats.length) toast(t("This tab plays the link's seat. Your own is under Your games."));
  else keep({ id, secret });
  // The secret leaves the address bar, from which links get shared.
  go(`#/table/${id}`, { replace: true });
}
