/** The dialog that makes a paper kit. */

import { send, setupOf } from "./api.js";
import { gameNamed } from "./catalogue.js";
import { messageOf, openDialog } from "./dialog.js";
import { download, fill, h, refill, useStyle } from "./dom.js";
import { icon } from "./icons.js";
import { choices } from "./inputs.js";
import { waysToPlay } from "./rulebook/ways.js";
import { t } from "./words.js";

const LETTER_REGIONS = ["US", "CA", "MX", "PH"];

/** @param {import("./choice.js").Choice} offered */
export async function offerKit(offered) {
  const [game] = await Promise.all([gameNamed(offered.game), useStyle("rulebook/ways")]);
  let choice = offered;
  const ways = h("div", { class: "ways" });
  const leaving = new AbortController();
  const region = new Intl.Locale(navigator.language).region ?? "";
  let paper = LETTER_REGIONS.includes(region) ? "letter" : "a4";
  let colours = "colour";
  const news = h("div", { class: "stack", role: "status" });
  const make = h("button", { class: "primary" }, icon("print"), t("Make the PDF"));

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (make.hasAttribute("aria-disabled")) return;
    make.setAttribute("aria-disabled", "true");
    fill(news, h("p", { class: "notice" }, t("Drawing the pages…")));
    try {
      const wish = { ...setupOf(choice), paper, ink: colours === "ink" };
      const response = await send("kit", wish, { signal: leaving.signal });
      const [, name] = response.headers.get("Content-Disposition")?.split("UTF-8''") ?? [];
      download(name ? decodeURIComponent(name) : `${game.id}.pdf`, await response.blob());
      /** @type {string[]} */
      const warnings = JSON.parse(response.headers.get("Bygones-Warnings") ?? "[]");
      const notes = [
        t("Your kit is downloaded. Print it at 100%, not “fit to page”."),
        ...warnings,
      ];
      fill(news, ...notes.map((note) => h("p", { class: "notice" }, note)));
    } catch (error) {
      fill(news, h("p", { class: "problem" }, messageOf(error)));
    }
    make.removeAttribute("aria-disabled");
  }

  /** @param {import("./choice.js").Choice} next */
  function choose(next) {
    choice = next;
    refill(ways, waysToPlay(game, choice, choose));
  }

  choose(choice);
  const dialog = openDialog(
    t("Print a paper kit"),
    h("p", {}, t("The board, pieces and rules, ready to cut out.")),
    h(
      "form",
      { class: "stack", onsubmit },
      ways,
      choices(t("Paper"), { a4: "A4", letter: t("US Letter") }, paper, (value) => {
        paper = value;
      }),
      choices(t("Ink"), { colour: t("In colour"), ink: t("Black and white") }, colours, (value) => {
        colours = value;
      }),
      h("div", { class: "row" }, make),
      news,
    ),
  );
  dialog.addEventListener("close", () => leaving.abort());
}
