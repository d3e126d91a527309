/** Reading cells that were copied from a spreadsheet, a table or a note. */

/** @import {Grid, Input} from "./draft.js" */

const MOST_CHARACTERS = 20_000;

/**
 * Offer `take` whatever is pasted into a field. Some phones' keyboards paste as if by typing.
 * @param {HTMLElement} field
 * @param {(text: string) => boolean} take False leaves the paste to the browser.
 */
export function onPaste(field, take) {
  field.addEventListener("paste", (event) => {
    if (take(event.clipboardData?.getData("text/plain") ?? "")) event.preventDefault();
  });
  field.addEventListener("beforeinput", (event) => {
    const { inputType, data } = event;
    if (inputType === "insertText" && data && data.length > 1 && take(data)) event.preventDefault();
  });
}

/**
 * Which number goes to which input of a grid: none if the text is just one. Throws if they do not
 * fit. The text may be named cells (`a7 = 14`), the grid with its gaps, or a run in reading order.
 * @param {Grid} grid
 * @param {Input} first Where the paste was made.
 * @param {string} text
 * @returns {[Input, string][]}
 */
export function spread({ rows }, first, text) {
  const inputs = rows.flat().filter((input) => input !== null);
  const words = tidy(text)
    .split(/[\s,;|=:"[\]]+/)
    .filter((word) => /\d/.test(word));
  if (words.length < 2) return [];

  const named = (/** @type {string} */ word) =>
    inputs.find(({ label }) => label === word.toLowerCase());
  const pairs = words.flatMap((word, n) => {
    const [input, next] = [named(word), words[n + 1]];
    return input && next && !named(next) ? [/** @type {[Input, string]} */ ([input, next])] : [];
  });
  if (2 * pairs.length === words.length) return pairs;

  const numbers = words.filter((word) => !named(word));
  if (numbers.length === inputs.length) return inputs.map((input, n) => [input, numbers[n]]);
  const sheet = tidy(text)
    .replace(/\n$/, "")
    .split("\n")
    .map((line) => line.split(/[\t,;]/));
  const inPlace = rows.flatMap((row, y) =>
    row.flatMap((input, x) => {
      const cell = sheet[y]?.[x]?.trim() ?? "";
      return input ? [/** @type {[Input, string]} */ ([input, cell])] : [];
    }),
  );
  const placed = inPlace.filter(([, cell]) => cell).length;
  if (sheet.length === rows.length && placed === numbers.length) return inPlace;

  const rest = inputs.slice(inputs.indexOf(first));
  if (numbers.length <= rest.length) return numbers.map((number, n) => [rest[n], number]);
  const room = rest.length < inputs.length ? `${rest.length} from ${first.label} on` : rest.length;
  throw new Error(
    `Nothing was pasted: that is ${numbers.length} numbers, and there is room for ${room}.`,
  );
}

/**
 * A block's lines after a paste at line `at`, or nothing if less than a line was pasted. A whole
 * block replaces the old one, and fewer lines replace as many.
 * @param {import("./draft.js").Block} block
 * @param {string[]} old
 * @param {number} at
 * @param {string} text
 */
export function overwritten({ lines, width }, old, at, text) {
  let pasted = tidy(text)
    .split("\n")
    .map((line) => (width ? line.replace(/[\s,;|"]/g, "") : line.trim()))
    .filter(Boolean);
  const run = pasted.join("");
  if (pasted.length < 2 && (!width || run.length < width)) return undefined;
  const isRowOrColumn = pasted.length === 1 || run.length === pasted.length;
  if (width && isRowOrColumn && run.length % width === 0) {
    pasted = run.match(new RegExp(`.{${width}}`, "g")) ?? [];
  }
  if (pasted.length >= lines) return pasted;
  return [...old.slice(0, at), ...pasted, ...old.slice(at + pasted.length)];
}

/** @param {string} text */
function tidy(text) {
  if (text.length > MOST_CHARACTERS) {
    throw new Error(`Nothing was pasted: the limit is ${MOST_CHARACTERS} characters.`);
  }
  return text.normalize("NFKC").replace(/\r\n?/g, "\n");
}
