/** Has the browser keep this version of the site, and look for newer ones. */

import { settings } from "./settings.js";

const HOUR = 3_600_000;

/** Only a page served over HTTPS, or from this computer, can be kept. */
export const canWorkOffline = "serviceWorker" in navigator;

/** For as long as this tab is open, `service-worker.js` leaves its version's files alone. */
export function holdVersion() {
  const name = `${new URL("./", location.href).href} ${settings.version}`;
  navigator.locks?.request(name, { mode: "shared" }, () => new Promise(() => {})).catch(() => {});
}

/** @returns {Promise<unknown>} It ends once the site works with no network. */
export function keepForOffline() {
  const register = () =>
    navigator.serviceWorker
      .register("service-worker.js", { updateViaCache: "none" })
      .then((registration) => registration.update())
      .catch(() => {}); // with no network or no room, what is kept already stays
  register();
  addEventListener("online", register);
  setInterval(register, HOUR);
  return navigator.serviceWorker.ready;
}
