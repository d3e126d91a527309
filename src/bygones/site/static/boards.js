/** The builder's own boards go on each visitor's shelf once, and are then the visitor's. */

import { recall, remember } from "../../page/memory.js";
import { boardWith, keep, newBoard } from "../../page/workshop/shelf.js";
import { settings } from "./settings.js";

export function shelveBoards() {
  /** @type {{id: string}[]} */
  const given = recall("given-boards", []);
  for (const [id, [game, draft]] of Object.entries(settings.boards)) {
    if (given.some((board) => board.id === id)) continue;
    if (!boardWith(id)) keep({ ...newBoard(game, draft), id });
    given.push({ id });
    remember("given-boards", given);
  }
}
