/** What this browser remembers. Where storage is barred or full, it lasts until the tab closes. */

/** @typedef {"localStorage" | "sessionStorage"} Store The second is one tab's, until it closes. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @param {Store} [store]
 * @returns {Value}
 */
export function recall(name, fallback, store = "localStorage") {
  try {
    return JSON.parse(unsaved.get(name) ?? window[store].getItem(keyOf(name)) ?? "") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {Store} [store]
 */
export function remember(name, value, store = "localStorage") {
  try {
    window[store].setItem(keyOf(name), JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/** @param {string} name */
function keyOf(name) {
  return `bygones.v1.${name}`;
}
