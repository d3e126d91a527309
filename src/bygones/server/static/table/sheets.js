/** Tables of text that lie beside the board, such as a score pad. */

import { h } from "../dom.js";

/** @param {import("../board/types.js").Sheet} sheet */
export function sheetOf({ title, columns, rows }) {
  const head = columns.map((text) => h(text ? "th" : "td", { scope: text && "col" }, text));
  const body = rows.map(([label, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      cells.map((text) => h("td", {}, text)),
    ),
  );
  return h(
    "table",
    { class: "sheet" },
    h("caption", { class: "kicker" }, title),
    h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, body),
  );
}
