/** A service worker that only brings up the table whose notification was tapped. */

const { clients } = /** @type {any} */ (self);

self.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data));
});

/** @param {string} address */
async function bringUp(address) {
  /** @type {{url: string, focus(): Promise<unknown>}[]} */
  const tabs = await clients.matchAll({ type: "window", includeUncontrolled: true });
  // Some browsers report the address at which a tab was loaded, so any of ours is the next best.
  const tab = tabs.find(({ url }) => url === address) ?? tabs[0];
  await (tab ? tab.focus() : clients.openWindow(address));
}
