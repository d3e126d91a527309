/** The dialog in which a backup is saved and opened. */

import { messageOf, openDialog, toast } from "../../page/dialog.js";
import { button, download, fill, h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { t } from "../../page/words.js";
import { conflictsIn, makeBackup, readBackup, restore } from "./backup.js";

/** @import {Backup} from "./backup.js" */

export function offerBackup() {
  const news = h("div", { class: "stack", role: "status" });
  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  let busy = false;

  /** @param {() => Promise<import("../../page/dom.js").Child[] | string>} work */
  async function attempt(work) {
    if (busy) return;
    busy = true;
    try {
      const said = await work();
      fill(news, ...(typeof said === "string" ? [h("p", { class: "notice" }, said)] : said));
    } catch (error) {
      const isFull = error instanceof Error && error.name === "QuotaExceededError";
      const full = t("This device is full. Make some room, then open the backup again.");
      fill(news, h("p", { class: "problem" }, isFull ? full : messageOf(error)));
    }
    busy = false;
  }

  async function save() {
    download(`bygones-${new Date().toLocaleDateString("sv")}.json`, await makeBackup());
    return t("Your backup is downloaded.");
  }

  /** @param {Backup} backup @param {boolean} overrule */
  async function add(backup, overrule) {
    await restore(backup, overrule);
    dispatchEvent(new HashChangeEvent("hashchange")); // the front page is drawn again
    toast(t("The backup has been added to this device."));
    return "";
  }

  /** @param {File} file */
  async function open(file) {
    const backup = await readBackup(file);
    if (!conflictsIn(backup).length) return add(backup, false);
    const choose = (/** @type {boolean} */ overrule) => () => attempt(() => add(backup, overrule));
    return [
      h(
        "p",
        { class: "notice" },
        t("Games and boards are added. Which progress and settings do you want to keep?"),
      ),
      h(
        "div",
        { class: "row" },
        button(t("This device's"), choose(false)),
        button(t("The backup's"), choose(true)),
      ),
    ];
  }

  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) attempt(() => open(file));
  });
  openDialog(
    t("Backup"),
    h(
      "p",
      {},
      t(
        "Your games, boards and progress are stored only in this browser. " +
          "One file keeps them safe, or takes them to another device.",
      ),
    ),
    h(
      "div",
      { class: "row" },
      button([icon("download"), t("Save a backup")], () => attempt(save), { class: "primary" }),
      button([icon("open"), t("Open a backup")], () => picker.click()),
      picker,
    ),
    news,
  );
}
