/** Browsers erase a site's storage when space is short, and Safari after a week without a visit. */

/** @type {Promise<boolean> | undefined} */
let asked;

/**
 * Ask the browser to spare this site's storage, and learn whether it will. Firefox asks the user, so
 * call this only once there is something to lose. A page served over plain HTTP cannot ask.
 */
export function makeLasting() {
  asked ??= (navigator.storage?.persist?.() ?? Promise.resolve(false)).catch(() => false);
  return asked;
}
