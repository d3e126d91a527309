/** Chooses the reader's language, loads it, and offers the others. */

import { request } from "./api.js";
import { catalogue } from "./catalogue.js";
import { openDialog } from "./dialog.js";
import { button, h } from "./dom.js";
import { recall, remember } from "./memory.js";
import { reloadGuarded } from "./taps.js";
import { language, speak, t } from "./words.js";

/** @import {Language} from "./protocol.js" */

/** @type {Language[]} Those on offer, once the reader's is loaded. */
export let languages = [];

/**
 * The first wish that we can meet. `de-AT` means German.
 * @param {Language[]} offered
 * @param {readonly string[]} wishes
 */
function bestLanguage(offered, wishes) {
  const codes = wishes.flatMap((wish) => [wish, wish.split("-")[0]]);
  const same = (/** @type {string} */ a, /** @type {string} */ b) =>
    a.toLowerCase() === b.toLowerCase();
  return codes.flatMap((code) => offered.filter((one) => same(one.code, code)))[0] ?? offered[0];
}

/** Views make their texts as they load, so they wait for this. */
export async function loadLanguage() {
  const wishes = [recall("language", ""), ...navigator.languages].filter(Boolean);
  // The last visit's language, or English for a reader of English, need not wait for the list.
  const guess = recall("spoken", wishes[0]?.startsWith("en") ? "en" : "");
  const early = guess && textsIn(guess).catch(() => null);
  ({ languages } = await request("languages"));
  const { code, direction } = bestLanguage(languages, wishes);
  speak(code, (code === guess && (await early)) || (await textsIn(code)));
  remember("spoken", code);
  Object.assign(document.documentElement, { lang: code, dir: direction });
}

/**
 * The page's own texts. The games' are sent for at the same time.
 * @param {string} code
 * @returns {Promise<Record<string, string>>}
 */
async function textsIn(code) {
  speak(code, {});
  catalogue().catch(() => {});
  return code === "en" ? {} : (await request("messages")).messages;
}

/** A table lives in the service and every other view in its address, so a reload loses nothing. */
export function chooseLanguage() {
  const entries = languages.map(({ code, name }) => {
    /** @param {{target: HTMLElement}} event */
    const choose = ({ target }) => {
      remember("language", code);
      remember("spoken", code);
      for (const one of entries) one.removeAttribute("aria-current");
      target.setAttribute("aria-current", "true");
      reloadGuarded();
    };
    return button(name, choose, { lang: code, "aria-current": code === language && "true" });
  });
  const made = t("The translations were made by an AI model, and may have mistakes.");
  const mend = t(
    "Found one? Tell whoever runs this site, or correct it yourself: the page “Languages” in the Bygones manual shows how, with no programming.",
  );
  openDialog(
    t("Language"),
    h("div", { class: "languages" }, entries),
    h("p", { class: "faint" }, made, " ", mend),
  );
}
