/** Starts the page. Each view is fetched when it is first visited. */

import { serviceStatus } from "./catalogue.js";
import { icon } from "./icons.js";
import { keys, restoreKeys } from "./keyring.js";
import { chooseLanguage, languages, loadLanguage } from "./languages.js";
import { recall, remember } from "./memory.js";
import { go, route } from "./router.js";
import { guardTaps } from "./taps.js";
import { t } from "./words.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const lamp = byId("lamp");
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const isDark = () => recall("dark", systemDark.matches);

function light() {
  const { style, dataset } = document.documentElement;
  style.colorScheme = dataset.theme = isDark() ? "dark" : "light";
  lamp.setAttribute("aria-pressed", String(isDark()));
}

lamp.append(icon("lamp"));
lamp.addEventListener("click", () => {
  // Choosing what the system has goes back to following it.
  remember("dark", isDark() === systemDark.matches ? !isDark() : null);
  light();
});
systemDark.addEventListener("change", light);
light();
guardTaps();

// Only a browser with no seats, whose storage may have been erased, has to wait for its cookie.
const restoring = restoreKeys();
export const speaking = loadLanguage().then(() => {
  Object.assign(byId("rules"), { textContent: t("Rules"), hidden: false });
  Object.assign(byId("workshop"), { textContent: t("Workshop"), hidden: false });
  Object.assign(byId("language"), { onclick: chooseLanguage, hidden: languages.length < 2 });
  byId("language").append(icon("globe"));
  byId("language").setAttribute("aria-label", t("Language"));
  lamp.setAttribute("aria-label", t("Dark colours"));
});
// Most views need it. One that does asks again if this fails.
serviceStatus().catch(() => {});
const ready = keys().length ? speaking : restoring.then(() => speaking);

/** @type {import("./router.js").Views} A site puts some of its own among them. */
export const views = {
  "": () => import("./home/home.js"),
  new: () => import("./setup/setup.js"),
  // The first release's invitations are `#/table/ID/INVITATION`.
  table: (parts) => (parts[1] ? import("./online/joining.js") : import("./table/table.js")),
  join: () => import("./online/joining.js"),
  seat: () => import("./online/returning.js"),
  watch: async () => ({ show: ({ parts }) => go(`#/table/${parts[0]}`, { replace: true }) }),
  ladder: () => import("./ladder/ladder.js"),
  analysis: () => import("./analysis/analysis.js"),
  editor: () => import("./analysis/editor.js"),
  rules: () => import("./rulebook/rulebook.js"),
  guide: () => import("./rulebook/guide.js"),
  puzzles: () => import("./puzzles/puzzles.js"),
  workshop: () => import("./workshop/workshop.js"),
};
route(/** @type {HTMLElement} */ (document.querySelector("main")), ready, views);
