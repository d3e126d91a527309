/**
 * `#/kiosk` and `#/embed/GAME`. The page's views need the part after `#` for themselves, so a mode
 * moves into the query, where a reload finds it: `?kiosk=…#/` or `?embed=GAME…#/table/…`.
 */

const ASKED = /^#\/(kiosk|embed)\b[/?]?(.*)$/;

const asked = ASKED.exec(location.hash);
if (asked) history.replaceState(null, "", `?${new URLSearchParams({ [asked[1]]: asked[2] })}#/`);
addEventListener("hashchange", (event) => {
  if (!ASKED.test(location.hash)) return;
  event.stopImmediatePropagation();
  location.reload();
});

const query = new URLSearchParams(location.search);
export const mode = ["kiosk", "embed"].find((name) => query.has(name));
/** What followed the mode's name in the address. */
export const modeAddress = (mode && query.get(mode)) ?? "";

if (mode) {
  // The tables were in memory, and have gone with the reload.
  if (location.hash.startsWith("#/table/")) history.replaceState(null, "", "#/");
  document.documentElement.dataset.mode = mode;
  // Neither reads what the browser's owner has stored, and neither leaves anything.
  Object.defineProperty(window, "localStorage", { get: () => sessionStorage });
}
