/** What this browser remembers. Where storage is barred or full, it lasts until the tab closes. */

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template Value
 * @param {string} name
 * @param {Value} fallback
 * @returns {Value}
 */
export function recall(name, fallback) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(keyOf(name)) ?? "") ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
}

/** @param {string} name */
function keyOf(name) {
  return `bygones.v1.${name}`;
}
