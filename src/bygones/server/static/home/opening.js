/** The dialog that opens a record, from a file or from pasted text. */

import { request } from "../api.js";
import { openDialog } from "../dialog.js";
import { h } from "../dom.js";
import { field } from "../inputs.js";
import { startingForm } from "../starting.js";

const EXAMPLE = '[Game "triple-junction"]\n\n1. a7 b2  2. b6 d2';

export function openRecord() {
  const file = h("input", { type: "file" });
  const text = h("textarea", { rows: 7, placeholder: EXAMPLE, spellcheck: "false" });
  // Whichever was used last counts.
  text.addEventListener("input", () => {
    file.value = "";
  });

  async function wish() {
    // A file goes as bytes, since the server can tell its encoding.
    const { record } = await request("records", file.files?.[0] ?? new Blob([text.value]));
    return { record };
  }

  openDialog(
    "Open a game record",
    h("p", {}, "Step through the game, review it, or play on from any point."),
    startingForm("Open", "tables", wish, field("Choose a file", file), field("Or paste it", text)),
  );
}
