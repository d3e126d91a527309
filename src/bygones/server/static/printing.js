/** The dialog that makes a paper kit. */

import { send, setupOf } from "./api.js";
import { messageOf, openDialog } from "./dialog.js";
import { download, fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { choices } from "./inputs.js";

const LETTER_REGIONS = ["US", "CA", "MX", "PH"];

/** @param {import("./choice.js").Choice} choice */
export function offerKit(choice) {
  const region = new Intl.Locale(navigator.language).region ?? "";
  let paper = LETTER_REGIONS.includes(region) ? "letter" : "a4";
  let colours = "colour";
  const news = h("div", { class: "stack", role: "status" });
  const make = h("button", { class: "primary" }, icon("print"), "Make the PDF");

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (make.ariaDisabled) return;
    make.ariaDisabled = "true";
    fill(news, h("p", { class: "notice" }, "Drawing the pages…"));
    try {
      const response = await send("kit", { ...setupOf(choice), paper, ink: colours === "ink" });
      download(`${choice.game}-${paper}.pdf`, await response.blob());
      /** @type {string[]} */
      const warnings = JSON.parse(response.headers.get("Bygones-Warnings") ?? "[]");
      const notes = ["Your kit is downloaded. Print it at 100%, not “fit to page”.", ...warnings];
      fill(news, ...notes.map((note) => h("p", { class: "notice" }, note)));
    } catch (error) {
      fill(news, h("p", { class: "problem" }, messageOf(error)));
    }
    make.ariaDisabled = null;
  }

  openDialog(
    "Print a paper kit",
    h("p", {}, "The board, pieces and rules for this way of playing, ready to cut out."),
    h(
      "form",
      { class: "stack", onsubmit },
      choices("Paper", { a4: "A4", letter: "Letter" }, paper, (value) => {
        paper = value;
      }),
      choices("Ink", { colour: "Colour", ink: "Black and white" }, colours, (value) => {
        colours = value;
      }),
      h("div", { class: "row" }, make),
      news,
    ),
  );
}
