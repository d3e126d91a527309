/** Under the front page: backups, installing, and where to find what needs a server. */

import { messageOf, toast } from "../../page/dialog.js";
import { button, h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { t } from "../../page/words.js";
import { keeps } from "./engine.js";
import { settings } from "./settings.js";

/** Chromium's offer to install, which may come before the footer does. @type {Promise<any>} */
const offered = new Promise((resolve) => addEventListener("beforeinstallprompt", resolve));

/** @param {Promise<unknown>} kept It ends once the site works with no network. */
export async function addFooter(kept) {
  const offerBackup = () =>
    import("./backup_dialog.js").then(
      (dialog) => dialog.offerBackup(),
      (error) => toast(messageOf(error)),
    );
  const install = button([icon("phone"), t("Install the app")], () => {
    install.remove();
    offered.then((offer) => offer.prompt());
  });
  const controls = h("div", { class: "row" });
  if (await keeps) controls.append(button([icon("download"), t("Backup")], offerBackup));
  const offline = h("p", { class: "faint", id: "offline" });
  const server = t.nodes(
    "To play with friends on other devices, install Bygones on a computer and run {command}.",
    { command: h("code", {}, "bygones serve") },
  );
  const footer = h(
    "footer",
    { id: "device", class: "stack centred" },
    controls,
    offline,
    h("p", { class: "faint" }, server, " ", h("a", { href: settings.licences }, t("Licences"))),
  );
  document.querySelector("main")?.after(footer);
  offered.then(() => controls.append(install));
  kept.then(() => offline.append(t("Bygones now works on this device with no network.")));
}
