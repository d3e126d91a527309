/** A draft board: the keys and values of its file. `bygones/core/box/forms.py` describes its form. */

/** @typedef {Record<string, any>} Draft */
/** @typedef {(string | number)[]} Path */
/** @typedef {Record<string, string | number>} Entry */
/** @typedef {{message: string, field: Path, cells?: [line: number, place: number][]}} Mistake */

/** @typedef {{kind: "input", path: Path, label: string, numbers: [number, number] | null, choices: [string, string][] | null}} Input */
/** @typedef {{kind: "grid", rows: (Input | null)[][]}} Grid */
/** @typedef {{kind: "block", path: Path, label: string, lines: number, width: number}} Block */
/** @typedef {{label: string, takes: string[], entry: Entry}} Brush */

/**
 * @typedef {object} Listing
 * @property {"listing"} kind
 * @property {Path} path
 * @property {string} noun
 * @property {Input[]} columns
 * @property {Entry} blank
 * @property {Brush[]} brushes
 * @property {[word: string, label: string] | null} instead
 */

/** @typedef {Input | Grid | Block | Listing} Control */
/** @typedef {{title: string, help: string, controls: Control[]}} Section */
/** @typedef {{sections: Section[], preset: string, shuffle: string, blank: Draft}} Form */

/**
 * Change the draft. Changes that follow each other quickly with the same `typing` are one for Undo.
 * @typedef {(change: (draft: Draft) => unknown, typing?: string) => unknown} Edit
 */

/**
 * @param {Draft} draft
 * @param {Path} path
 * @returns {any}
 */
export function valueAt(draft, path) {
  return path.reduce((value, key) => value?.[key], draft);
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @returns {any[]}
 */
export function listAt(draft, path) {
  const value = valueAt(draft, path);
  return Array.isArray(value) ? value : [];
}

/**
 * @param {Draft} draft
 * @param {Path} path
 * @param {unknown} value
 */
export function put(draft, [key, ...rest], value) {
  if (!rest.length) draft[key] = value;
  else {
    if (!(draft[key] instanceof Object)) draft[key] = {};
    put(draft[key], rest, value);
  }
}

/**
 * Whether an entry lies on a place. An entry that leaves a key out covers all its values.
 * @param {Entry} entry
 * @param {Entry} place
 */
export function covers(entry, place) {
  const given = Object.keys(place).filter((key) => (entry?.[key] ?? "") !== "");
  return given.length > 0 && given.every((key) => String(entry[key]) === String(place[key]));
}

/**
 * The entries after a brush touches a place: it takes away what it would have put there, and
 * otherwise puts it there in place of any other.
 * @param {Entry[]} entries
 * @param {Entry} blank
 * @param {Brush} brush
 * @param {Entry} place
 */
export function painted(entries, blank, { takes, entry }, place) {
  const there = entries.find((other) => covers(other, place));
  const taken = Object.fromEntries(takes.map((key) => [key, place[key]]));
  const fresh = { ...blank, ...taken, ...entry };
  if (!there) return [...entries, fresh];
  const same = Object.keys(entry).every((key) => there[key] === entry[key]);
  return entries.flatMap((other) => (other !== there ? [other] : same ? [] : [fresh]));
}
