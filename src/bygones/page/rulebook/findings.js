/** What simulation found: which readings play best, and what each changes. */

import { request } from "../api.js";
import { fill, h, useStyle } from "../dom.js";
import { setTitle } from "../router.js";
import { t } from "../words.js";

/** @param {import("../router.js").Visit} visit Its second part may name a heading. */
export async function show({ root, parts, signal }) {
  const [{ html }] = await Promise.all([request("findings"), useStyle("rulebook/findings")]);
  if (signal.aborted) return;
  const article = h("article", { class: "card findings" });
  article.innerHTML = html; // the service has escaped every text
  setTitle(t("Findings"));
  fill(root, h("div", { class: "page" }, article));
  if (parts[1]) document.getElementById(parts[1])?.scrollIntoView();
}
