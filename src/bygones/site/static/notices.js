/** What a site has to say whichever view is on show. */

import { button, fill, h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { t } from "../../page/words.js";

const bar = h("progress");
const label = h("span");
const loading = h("label", { id: "loading", class: "card", hidden: true }, label, bar);
const trouble = h("div", { id: "trouble", class: "problem", role: "alert" });
document.body.append(loading, trouble);

/** The texts must wait for the reader's language. */
let speaks = false;
/** @type {(() => void) | null} */
let unsaid = null;

export function startSpeaking() {
  speaks = true;
  label.textContent = t("Setting out the games…");
  unsaid?.();
}

/** @param {number | null} share How much of the engine has come; null if nobody is waiting. */
export function showLoading(share) {
  loading.hidden = share === null;
  // Python's own start, which follows the download, gives no sign of how far it has got.
  if (share && share < 1) bar.setAttribute("value", String(share));
  else bar.removeAttribute("value");
}

export function showTooOld() {
  document.documentElement.setAttribute("data-too-old", "");
}

/**
 * @param {unknown} error From storage; null once that works again.
 * @param {{barred?: boolean}} [how] With `barred`, play goes on without it.
 */
export function showTrouble(error, { barred = false } = {}) {
  const close = { class: "quiet", "aria-label": t("Close") };
  unsaid = speaks ? null : () => showTrouble(error, { barred });
  if (!error || unsaid) fill(trouble);
  else
    fill(
      trouble,
      h("p", {}, explain(error, barred)),
      button(icon("close"), () => fill(trouble), close),
    );
}

/**
 * @param {unknown} error
 * @param {boolean} barred
 */
function explain(error, barred) {
  const { name } = /** @type {Error} */ (error);
  if (name === "VersionError") return t("A newer Bygones has your games now. Reload this page.");
  if (barred) return t("This browser lets us store nothing, so your games end with this tab.");
  if (name === "QuotaExceededError")
    return t("This device is full. Your game is safe so far: make some room, then play on.");
  return t("This browser could not store your game. Reload this page.");
}
