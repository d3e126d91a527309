/** What simulation found: `docs/findings.md`, as the server renders it. */

import { request } from "../api.js";
import { fill, h, useStyle } from "../dom.js";
import { setTitle } from "../router.js";

const LONGEST_FIGURE = 24;

/** @param {import("../router.js").Visit} visit Its second part may name a heading. */
export async function show({ root, parts, signal }) {
  const [{ html }] = await Promise.all([request("findings"), useStyle("rulebook/findings")]);
  if (signal.aborted) return;
  const article = h("article", { class: "card findings" });
  article.innerHTML = html; // our own file, with any HTML in it escaped
  for (const wide of article.querySelectorAll("table, pre")) {
    const frame = h("div", { class: "wide", tabindex: 0 });
    wide.replaceWith(frame);
    frame.append(wide);
  }
  for (const cell of article.querySelectorAll("th, td")) {
    cell.className = String(cell.textContent).length > LONGEST_FIGURE ? "prose" : "figure";
  }
  setTitle("Findings");
  fill(root, h("div", { class: "page" }, article));
  if (parts[1]) document.getElementById(parts[1])?.scrollIntoView();
}
