/** Chooses the reader's language, loads it, and offers the others. */

import { request } from "./api.js";
import { recall, remember } from "./memory.js";
import { language, speak, t } from "./words.js";

/** @import {Language} from "./protocol.js" */

/**
 * The first wish that we can meet. `de-AT` means German.
 * @param {Language[]} offered
 * @param {readonly string[]} wishes
 */
export function bestLanguage(offered, wishes) {
  const codes = wishes.flatMap((wish) => [wish, wish.split("-")[0]]);
  const same = (/** @type {string} */ a, /** @type {string} */ b) =>
    a.toLowerCase() === b.toLowerCase();
  return codes.flatMap((code) => offered.filter((one) => same(one.code, code)))[0] ?? offered[0];
}

/** Views make their texts as they load, so they wait for this. Returns the languages on offer. */
export async function loadLanguage() {
  /** @type {import("./protocol.js").Languages} */
  const { languages } = await request("languages");
  const { code, direction } = bestLanguage(languages, [
    recall("language", ""),
    ...navigator.languages,
  ]);
  if (code !== "en") speak(code, (await request(`messages?language=${code}`)).messages);
  Object.assign(document.documentElement, { lang: code, dir: direction });
  return languages;
}

/**
 * A table lives in the service and every other view in its address, so a reload loses nothing.
 * @param {HTMLSelectElement} menu
 * @param {Language[]} languages
 */
export function offerLanguages(menu, languages) {
  menu.ariaLabel = t("Language");
  menu.append(
    ...languages.map(({ code, name }) => Object.assign(new Option(name, code), { lang: code })),
  );
  menu.value = language;
  menu.hidden = languages.length < 2;
  menu.addEventListener("change", () => {
    remember("language", menu.value);
    location.reload();
  });
}
