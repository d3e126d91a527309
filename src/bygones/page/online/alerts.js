/** Telling a player who is looking elsewhere that a table waits for them. */

import { fill, h } from "../dom.js";
import { checkbox } from "../inputs.js";
import { recall, remember } from "../memory.js";
import { setTitle } from "../router.js";
import { play, soundIsOn } from "../sound.js";
import { t } from "../words.js";

const USUAL = { sound: true, vibration: true, tab: true, notification: false };
const BUZZES = { turn: [120], nudge: [120, 80, 120] };
const ICONS = { usual: "static/icon.svg", due: "static/online/due.svg" };

/** @typedef {keyof typeof USUAL} Channel */

/** @type {[due: string, title?: string]} */
let marked = [""];

/**
 * @param {"turn" | "nudge"} kind
 * @param {string} text
 * @param {{id: string, title: string}} table
 */
export function alertUser(kind, text, table) {
  if (isOn("sound")) play(kind);
  // A browser complains if a page that has not been touched asks to vibrate.
  const touched = navigator.userActivation?.hasBeenActive ?? true;
  if (isOn("vibration") && touched) navigator.vibrate?.(BUZZES[kind]);
  if (isOn("notification") && !document.hasFocus()) notify(text, table);
}

/**
 * Show on the tab what waits for the user.
 * @param {string} due "" if nothing does.
 * @param {string} [title] The page's own title, without which only the icon changes.
 */
export function markTab(due, title) {
  marked = [due, title];
  const mark = due && isOn("tab");
  const [link, href] = [document.querySelector("link[rel=icon]"), mark ? ICONS.due : ICONS.usual];
  if (link?.getAttribute("href") !== href) link?.setAttribute("href", href);
  if (title !== undefined) setTitle(mark ? `● ${due}` : "", title);
}

/** A switch for each kind of alert that this browser has. */
export function alertSettings() {
  const problem = h("p", { class: "problem", role: "alert" });
  /** @type {(channel: Channel, label: string, note: string, act?: () => unknown) => HTMLElement} */
  const toggle = (channel, label, note, act) =>
    checkbox(label, note, isOn(channel), (on) => {
      remember("alerts", { ...recall("alerts", {}), [channel]: on });
      act?.();
    });

  async function askLeave() {
    fill(problem);
    if (!isOn("notification") || (await Notification.requestPermission()) === "granted") return;
    notification.querySelector("input")?.click();
    fill(
      problem,
      t("The browser refuses notifications from this site. Its settings can allow them."),
    );
  }

  const chime = soundIsOn() ? t("A short chime.") : t("Silent for now, since all sounds are off.");
  const whileOpen = t("While this page is open behind something else.");
  const notification = toggle("notification", t("Notification"), whileOpen, askLeave);
  const needsHttps = t("This browser offers no notifications for this site.");
  return h(
    "div",
    { class: "alerts" },
    h("p", {}, t("When it is your turn, or someone nudges you:")),
    toggle("sound", t("Sound"), chime, () => isOn("sound") && play("turn")),
    "vibrate" in navigator && toggle("vibration", t("Vibration"), t("On a phone that can.")),
    toggle("tab", t("Tab icon"), t("A dot on the tab's icon and title."), () => markTab(...marked)),
    canNotify() ? notification : h("p", { class: "faint" }, needsHttps),
    problem,
  );
}

/** @param {Channel} channel */
function isOn(channel) {
  return { ...USUAL, ...recall("alerts", {}) }[channel];
}

function canNotify() {
  return "Notification" in window && "serviceWorker" in navigator;
}

/**
 * Through a service worker, which is the only way that Android allows.
 * @param {string} text
 * @param {{id: string, title: string}} table
 */
async function notify(text, { id, title }) {
  if (!canNotify() || Notification.permission !== "granted") return;
  const worker = await navigator.serviceWorker.register("static/online/notifier.js");
  const starting = worker.installing ?? worker.waiting;
  while (!worker.active && starting && starting.state !== "redundant") {
    await new Promise((changed) => starting.addEventListener("statechange", changed));
  }
  const data = new URL(`#/table/${id}`, location.href).href;
  const clear = async () => {
    for (const shown of await worker.getNotifications({ tag: id })) shown.close();
  };
  // One that replaces another comes without a sound.
  await clear();
  await worker.showNotification(title, { body: text, tag: id, data, icon: ICONS.usual });
  addEventListener("focus", clear, { once: true });
}
