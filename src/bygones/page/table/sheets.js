/** Tables of text that lie beside the board, such as a score pad. */

import { fill, h } from "../dom.js";
import { t } from "../words.js";

/** @import {Scene} from "../protocol.js" */

const THUMBNAIL = { width: 320, height: 320 };

/** The drawer's page for a scene's sheets, and for the panels that are set aside. */
export class Scores {
  element = h("section", { class: "scores", "aria-label": t("Scores"), tabindex: 0 });
  /** @type {[Scene, Scene, string] | []} */
  #shown = [];

  /** @param {import("../board/drawing.js").Drawing} drawing */
  constructor(drawing) {
    this.drawing = drawing;
  }

  /**
   * @param {Scene} scene
   * @param {string} series The score over a run of rematches, or "".
   */
  show(scene, series) {
    const { drawing } = this;
    /** @type {[Scene, Scene, string]} */
    const wanted = [scene, drawing.scene, series];
    if (wanted.every((part, n) => part === this.#shown[n])) return;
    this.#shown = wanted;
    const panels = scene.aside.flatMap((id) => drawing.views.get(id)?.panel ?? []);
    const pictures = panels.map((panel) =>
      drawing.thumbnail(panel, drawing.copy(panel, THUMBNAIL)),
    );
    fill(
      this.element,
      series && h("p", {}, h("span", { class: "kicker" }, t("Games won")), " ", series),
      scene.sheets.map(sheetOf),
      pictures.length > 0 &&
        h("div", { class: "gallery", "data-count": pictures.length }, pictures),
    );
  }
}

/** @param {import("../protocol.js").ScorePad} sheet */
export function sheetOf({ title, columns, rows }) {
  const head = columns.map((text) => h(text ? "th" : "td", { scope: text && "col" }, text));
  const body = rows.map(([label, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      cells.map((text) => h("td", {}, h("bdi", {}, text))),
    ),
  );
  const prose = rows.some(([, ...cells]) => /\p{L}/u.test(cells.join("")));
  return h(
    "table",
    { class: prose ? "sheet prose" : "sheet", "data-columns": columns.length },
    h("caption", { class: "kicker" }, title),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
}
