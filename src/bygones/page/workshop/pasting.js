/**
 * Where pasted values go. They go by their labels if they have any, and else only by a shape that
 * leaves no doubt. Anything else throws the reason.
 */

import { t } from "../words.js";
import { cropped, headed, isFilled, isLetters, shown, tableIn, untitled } from "./cells.js";

/** @import {Block, Entry, Grid, Input, Listing} from "./draft.js" */
/** @typedef {[name: string, value: string]} Named */

/** A number, or what people write where they cannot read one. It keeps its place all the same. */
const VALUE = /^(-?\d+([.,]\d+)?\??|[?_.x–—-]+|n\/a)?$/i;
const FILLER = /^[_.·–—-]*$/;

/**
 * Which value goes to which input of a grid: none if the text is just one word.
 * @param {Grid} grid
 * @param {Input} first Where the paste was made.
 * @param {string} text
 * @returns {[Input, string][]}
 */
export function intoGrid({ rows }, first, text) {
  const table = tableIn(text);
  if (table.flatMap(wordsOf).filter(Boolean).length < 2) return [];
  const inputs = new Map(rows.flat().flatMap((input) => (input ? [[input.label, input]] : [])));
  const isName = (/** @type {string} */ word) => inputs.has(word.toLowerCase());
  const labels = rows.map((row) => row.map((input) => input?.label ?? ""));
  const worded = table.map(wordsOf);
  const named = worded.flat().some(isName)
    ? byNames(worded.filter(isFilled), isName)
    : (byHeadings(table, worded, isName) ?? byShape(untitled(table), labels, first.label, table));
  /** @type {Map<Input, string>} */
  const values = new Map();
  for (const [name, value] of named) {
    const input = inputs.get(name.toLowerCase());
    if (input && values.has(input))
      throw new Error(t("{key} is given twice", { key: input.label }));
    if (input) values.set(input, value);
    else if (!FILLER.test(value))
      throw new Error(t("{cell} lies off the board's points", { cell: shown([value]) }));
  }
  if (!isFilled([...values.values()])) throw new Error(t("there are names, but no numbers"));
  return [...values];
}

/**
 * A row cut at spaces too, with its empty cells kept.
 * @param {string[]} row
 */
function wordsOf(row) {
  return row.flatMap((cell) => cell.replace(/^[\s=:]+|[\s=:,;]+$/g, "").split(/[\s=:;]+|, /));
}

/**
 * Each name's value lies after it, before it, below it or above it: the same way throughout.
 * @param {string[][]} table
 * @param {(word: string) => boolean} isName
 * @returns {Named[]}
 */
function byNames(table, isName) {
  const top = table.findIndex((row) => row.some(isName) || row.every((word) => VALUE.test(word)));
  const rows = table.slice(top);
  /** @type {(row: string[], step: number) => Named[] | undefined} */
  const beside = (row, step) => {
    const isPaired = (/** @type {string} */ word, /** @type {number} */ x) =>
      !word || isName(word) || isName(row[x - step] ?? "");
    if (!row.every(isPaired)) return undefined;
    const valueAt = (/** @type {number} */ x) => (isName(row[x] ?? "") ? "" : (row[x] ?? ""));
    return row.flatMap((word, x) => (isName(word) ? [[word, valueAt(x + step)]] : []));
  };
  /** @type {(names: string[], values?: string[]) => Named[] | undefined} */
  const under = (names, values) => {
    if (values?.length !== names.length || values.some(isName)) return undefined;
    const isHeading = (/** @type {number} */ x) => x === 0 && !/\d/.test(values[x]);
    const fits = names.every((name, x) => isName(name) || isHeading(x) || !(name || values[x]));
    return fits ? names.flatMap((name, x) => (isName(name) ? [[name, values[x]]] : [])) : undefined;
  };
  const ways = [
    rows.map((row) => beside(row, 1)),
    rows.map((row) => beside(row, -1)),
    rows.map((row, y) => (y % 2 ? [] : under(row, rows[y + 1]))),
    rows.map((row, y) => (y % 2 ? [] : rows[y + 1] && under(rows[y + 1], row))),
  ];
  const readings = ways
    .filter((way) => way.every(Boolean))
    .map((way) => way.flatMap((n) => n ?? []));
  if (!readings.length) {
    const stuck = rows[Math.max(...ways.map((way) => way.findIndex((named) => !named)))];
    throw new Error(t("in {row}, not every number has the name of a point", { row: shown(stuck) }));
  }
  if (new Set(readings.map(String)).size > 1) {
    throw new Error(t("the numbers could belong to the names before them or to those after them"));
  }
  return readings[0];
}

/**
 * A grid with the board's letters and numbers as headings. Where only spaces part its numbers, a
 * row must be full.
 * @param {string[][]} table
 * @param {string[][]} worded
 * @param {(word: string) => boolean} isName
 * @returns {Named[] | undefined}
 */
function byHeadings(table, worded, isName) {
  const letters = table.every((row) => row.length === 1) && worded.find(isLetters);
  if (!letters) return headed(table);
  return untitled(worded.filter((row) => isFilled(row) && !isLetters(row))).flatMap((row) => {
    const [number, ...values] = row;
    const all = letters.map((letter) => letter + number);
    const names = values.length === all.length ? all : all.filter(isName);
    if (names.length !== values.length)
      throw new Error(t("{row} does not fill its row", { row: shown(row) }));
    return names.map((name, x) => /** @type {Named} */ ([name, values[x]]));
  });
}

/**
 * Bare values: the grid with its gaps, all of them in reading order, or whole rows from `first` on.
 * @param {string[][]} table
 * @param {string[][]} labels As they lie, with "" for a gap.
 * @param {string} first
 * @param {string[][]} titled The table with its title.
 * @returns {Named[]}
 */
function byShape(table, labels, first, titled) {
  const rows = table.map(wordsOf);
  const stray = rows.flat().find((word) => !VALUE.test(word) && !FILLER.test(word));
  if (stray)
    throw new Error(
      t("{cell} is neither a number nor the name of a point", { cell: shown([stray]) }),
    );

  for (const grid of [rows, cropped(rows)]) {
    const isAsLarge =
      grid.length === labels.length && grid.some((row) => row.length >= labels[0].length);
    const fits = grid.every((row, y) => row.every((it, x) => labels[y]?.[x] || FILLER.test(it)));
    if (isAsLarge && fits) {
      return labels.flatMap((row, y) => row.map((name, x) => pair(name, grid[y][x] ?? "")));
    }
  }
  const [names, cells] = [labels.flat().filter(Boolean), rows.flat()];
  const values = cells.filter(Boolean);
  // An empty cell between values is a missing one. Unless the count shows that it is only a gap.
  const all = [values, cells].find((list) => list.length === names.length);
  if (all) return names.map((name, n) => pair(name, all[n]));

  const room = labels
    .slice(labels.findIndex((row) => row.includes(first)))
    .map((row) => row.filter(Boolean));
  room[0] = room[0].slice(room[0].indexOf(first));
  const inOneRow = cells.length <= room[0].length;
  const inWholeRows = rows.every((row, y) => row.length === room[y]?.length);
  if (table.length === titled.length && (inOneRow || inWholeRows)) {
    return cells.map((value, n) => pair(room.flat()[n], value));
  }
  throw new Error(
    t(
      "that is {numbers} numbers for {points} points. " +
        "Write ? for one that is missing, or name each, as in {name} = 14",
      { numbers: values.length, points: names.length, name: names[0] },
    ),
  );
}

/** @type {(name: string, value: string) => Named} */
const pair = (name, value) => [name, value];

/**
 * A block's lines after a paste at line `at`, or nothing if less than a line was pasted. A whole
 * block replaces the old one, and fewer lines replace as many. An empty cell becomes `?`.
 * @param {Block} block
 * @param {string[]} old
 * @param {number} at
 * @param {string} text
 */
export function intoBlock({ lines, width }, old, at, text) {
  const table = tableIn(text);
  const isTyping = table.flat().join("").replace(/\s/g, "").length < width;
  if (table.filter(isFilled).length < 2 && (!width || isTyping)) return undefined;
  const body = width ? untitled(table) : table;
  const pasted = width ? linesOf(body, lines, width) : body.map((row) => row.join(" "));
  if (pasted.length === lines) return pasted;
  if (body.length < table.length || at + pasted.length > lines) {
    throw new Error(
      t("that is {count} rows, and there must be {due}", { count: pasted.length, due: lines }),
    );
  }
  return Array.from({ length: Math.max(old.length, at + pasted.length) }, (_, n) => {
    return pasted[n - at] ?? (old[n]?.trim() ? old[n] : "?".repeat(width));
  });
}

/**
 * @param {string[][]} table
 * @param {number} lines
 * @param {number} width
 * @returns {string[]}
 */
function linesOf(table, lines, width) {
  const signs = (/** @type {string[]} */ cells) => cells.map((cell) => cell || "?").join("");
  const spaced = table.every((row) => !isFilled(row.slice(1)));
  const cells = spaced ? table.map(([line]) => line.split(/\s+/)) : table;
  const named = headed(spaced ? cells.map((row) => (isLetters(row) ? ["", ...row] : row)) : cells);
  let rows = cropped(cells);
  if (named) {
    const values = new Map(named);
    const nameAt = (/** @type {number} */ x, /** @type {number} */ y) =>
      `${String.fromCharCode(97 + x)}${y + 1}`;
    const names = [...Array(lines).keys()].map((y) =>
      [...Array(width).keys()].map((x) => nameAt(x, y)),
    );
    const last = nameAt(width - 1, lines - 1);
    if (named.length !== lines * width || !names.flat().every((name) => values.has(name))) {
      throw new Error(t("the headings must be those of a1 to {last}", { last }));
    }
    rows = names.map((row) => row.map((name) => values.get(name) ?? ""));
  } else {
    if (spaced) rows = rows.map((row) => row.filter(Boolean));
    if (rows.filter(isFilled).length === lines) rows = rows.filter(isFilled);
    const isNumbered = rows.every(
      ([n, ...rest], y) => n === `${y + 1}` && signs(rest).length === width,
    );
    if (isNumbered) rows = rows.map((row) => row.slice(1));
  }
  const typed = rows.map((row) => signs(row) || "?");
  const run = typed.join("");
  const isRun = typed.length === 1 || (run.length === typed.length && typed.length > 1);
  if (isRun && [width, lines * width].includes(run.length)) {
    return run.match(new RegExp(`.{${width}}`, "g")) ?? [];
  }
  const sizes = { count: run.length, due: lines * width };
  if (isRun) throw new Error(t("that is {count} cells, and there must be {due}", sizes));
  const wrong = typed.findIndex((line) => line.length !== width);
  if (wrong >= 0) {
    const facts = { number: wrong + 1, row: shown(rows[wrong]), width };
    throw new Error(t("its row {number}, {row}, is not {width} digits", facts));
  }
  return typed;
}

/**
 * The entries of a table whose first row names the columns, or nothing if one cell was pasted.
 * @param {Listing} listing
 * @param {string} text
 * @returns {Entry[] | undefined}
 */
export function intoListing({ columns }, text) {
  if (!/\t|\S\s*[\r\n]\s*\S/.test(text)) return undefined;
  const table = tableIn(text).filter(isFilled);
  /** @type {(word: string, names: unknown[]) => boolean} */
  const means = (word, names) =>
    names.some((name) => `${name}`.toLowerCase() === word.toLowerCase());
  const columnOf = (/** @type {string} */ word) =>
    columns.find(({ label, path }) => means(word, [label, path[0]]));
  const top = table.findIndex((row) => row.filter(columnOf).length > 1);
  const known = columns.map(({ label }) => label).join(", ");
  if (top < 0) throw new Error(t("the first row must name the columns, from {known}", { known }));
  const [headings, ...rows] = table.slice(top);
  const odd = headings.find(
    (word, x) => word && headings.findIndex((it) => columnOf(it) === columnOf(word)) !== x,
  );
  const unknown = odd ?? headings.find((word) => word && !columnOf(word));
  if (unknown) {
    const cell = shown([unknown]);
    throw new Error(t("the columns are {known}, once each, not {cell}", { known, cell }));
  }
  if (!rows.length) throw new Error(t("there are headings, but no rows"));
  return rows.map((row) => {
    if (row.length !== headings.length || row.some((cell, x) => cell && !headings[x])) {
      throw new Error(t("{row} does not have one cell under each heading", { row: shown(row) }));
    }
    const cells = row.flatMap((cell, x) => {
      const column = columnOf(headings[x]);
      const choice = column?.choices?.find((names) => means(cell, names));
      return column ? [[column.path[0], choice?.[0] ?? cell]] : [];
    });
    return Object.fromEntries(cells);
  });
}
