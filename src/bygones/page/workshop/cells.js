/** Text from a spreadsheet, a Markdown table or a note, as rows of cells. */

import { t } from "../words.js";

const MOST_CHARACTERS = 20_000;

/**
 * An empty cell keeps its place. Where only spaces part the words, each line is one cell.
 * @param {string} text
 * @returns {string[][]}
 */
export function tableIn(text) {
  const most = MOST_CHARACTERS;
  if (text.length > most) throw new Error(t("the limit is {most} characters", { most }));
  const sign = ["\t", "|", ";", ","].find((one) => text.includes(one)) ?? "\t";
  return text
    .normalize("NFKC")
    .replace(/(\r\n?|\n)$/, "")
    .split(/\r\n?|\n/)
    .filter((line) => !/^[\s:|]*---[\s:|-]*$/.test(line))
    .map((line) => line.replace(/^ *\|(.*)\| *$/, "$1").split(sign))
    .map((cells) => cells.map((cell) => cell.replace(/["[\]{}]/g, "").trim()));
}

/** @param {string[]} cells */
export function isFilled(cells) {
  return cells.some(Boolean);
}

/**
 * Without the empty rows and columns around it, and with all rows as long.
 * @param {string[][]} table
 */
export function cropped(table) {
  const crop = (/** @type {string[][]} */ rows) =>
    transposed(rows.slice(rows.findIndex(isFilled), rows.findLastIndex(isFilled) + 1));
  return crop(crop(table));
}

/** @param {string[][]} table */
export function transposed(table) {
  const width = Math.max(0, ...table.map((row) => row.length));
  return Array.from({ length: width }, (_, x) => table.map((row) => row[x] ?? ""));
}

/**
 * Without the lines of words on top.
 * @param {string[][]} table
 */
export function untitled(table) {
  const isTitle = (/** @type {string[]} */ row) =>
    /\p{L}{3}|=$/u.test(row.join(" ")) && row.filter((cell) => /^\d+$/.test(cell)).length < 2;
  const body = table.findIndex((row) => isFilled(row) && !isTitle(row));
  return table.slice(table.slice(0, body < 0 ? table.length : body).findLastIndex(isTitle) + 1);
}

/**
 * The cells of a table that has letters along one side and numbers along the other, each under a
 * name such as `a7`. Nothing if it has no such letters.
 * @param {string[][]} table
 * @returns {[name: string, value: string][] | undefined}
 */
export function headed(table) {
  for (const rows of [table, transposed(untitled(table))]) {
    const letters = rows.find(isLetters)?.map((letter) => letter.toLowerCase());
    if (!letters) continue;
    return untitled(rows.filter((row) => isFilled(row) && !isLetters(row))).flatMap((row) => {
      const [number, ...others] = new Set(row.filter((cell, x) => cell && !isLetter(letters[x])));
      if (others.length || !/^\d+$/.test(number)) {
        throw new Error(
          t("the columns have letters, but {row} has no row number beside them", {
            row: shown(row),
          }),
        );
      }
      return letters.flatMap((letter, x) =>
        isLetter(letter) ? [/** @type {[string, string]} */ ([letter + number, row[x] ?? ""])] : [],
      );
    });
  }
  return undefined;
}

/**
 * A row as a message quotes it.
 * @param {string[]} row
 */
export function shown(row) {
  const text = row.filter(Boolean).join(" ");
  return t("“{text}”", { text: text.length > 30 ? `${text.slice(0, 30)}…` : text });
}

/** @param {string[]} row */
export function isLetters(row) {
  const letters = new Set(row.filter(isLetter));
  return letters.size > 2 && !row.some((cell) => /\d/.test(cell));
}

function isLetter(cell = "") {
  return /^[a-z]$/i.test(cell);
}
