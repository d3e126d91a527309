/** One game in another page's frame: a position on the analysis board, or else a table. */

import { studyOf } from "../../page/analysis/address.js";
import { request, setupOf } from "../../page/api.js";
import { keep } from "../../page/keyring.js";
import { go } from "../../page/router.js";
import { modeAddress } from "./modes.js";

/**
 * This view takes the place of the front page.
 * @param {import("../../page/router.js").Visit} visit
 */
export async function show(visit) {
  const [game, ...search] = modeAddress.split("?");
  const query = new URLSearchParams(search.join("?"));
  if (query.has("moves") || query.has("position"))
    return go(`#/analysis/${game}?${query}`, { replace: true });
  const { choice, names } = studyOf({ ...visit, parts: [game], query });
  const seats = Array.from({ length: Math.min(choice.players, 99) }, (_, seat) =>
    seat && !names[seat]
      ? { kind: "bot", level: "casual" }
      : { kind: "here", name: names[seat] ?? "" },
  );
  const { id, secret } = await request("tables", { ...setupOf(choice), seats });
  keep({ id, secret });
  if (!visit.signal.aborted) go(`#/table/${id}`, { replace: true });
}
