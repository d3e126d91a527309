/** A screen for passers-by: it forgets each of them, and goes back to its start when left alone. */

import { openDialog } from "../../page/dialog.js";
import { button, h } from "../../page/dom.js";
import { recall } from "../../page/memory.js";
import { t } from "../../page/words.js";
import { modeAddress } from "./modes.js";

const [USUAL, LEAST, MOST] = [120, 5, 3600];
const WARNING = 15;

const asked = Number(new URLSearchParams(modeAddress).get("idle")) || USUAL;
const seconds = Math.min(Math.max(asked, LEAST), MOST);

export function runKiosk() {
  /** @type {number[]} */
  let timers = [];
  /** @type {HTMLDialogElement | undefined} */
  let warning;

  function warn() {
    const stay = button(t("I am still here"), () => warning?.close(), { class: "primary" });
    const text = t("In a moment this screen starts afresh for the next visitor.");
    warning = openDialog(t("Still there?"), h("p", {}, text), h("div", { class: "row" }, stay));
  }

  function touched() {
    for (const timer of timers) clearTimeout(timer);
    const warnAfter = seconds - Math.min(WARNING, seconds / 2);
    timers = [setTimeout(warn, 1000 * warnAfter), setTimeout(startAfresh, 1000 * seconds)];
  }

  for (const name of ["pointerdown", "keydown", "wheel", "click"])
    addEventListener(name, touched, { capture: true, passive: true });
  // A long press offers to save a picture or to open a link elsewhere, and a drop opens a file.
  for (const name of ["contextmenu", "dragstart", "dragover", "drop"])
    addEventListener(name, (event) => event.preventDefault());
  // A visitor who has chosen a language has reloaded the page.
  if (recall("language", "")) touched();
}

function startAfresh() {
  sessionStorage.clear();
  history.replaceState(null, "", "#/");
  location.reload();
}
