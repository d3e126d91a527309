import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { intoBlock, intoGrid, intoListing } from "../../src/bygones/page/workshop/pasting.js";

const POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(" ");
const NAMES = [..."7654321"].map((row) => [..."abcdefg"].map((column) => column + row));
const rows = NAMES.map((row) => row.map((label) => (POINTS.includes(label) ? { label } : null)));
const ALL = Object.fromEntries(POINTS.map((point, n) => [point, String(101 + n)]));
const GRID = NAMES.map((row) => row.map((name) => ALL[name] ?? ""));
const HEADED = [["", ..."abcdefg"], ...GRID.map((row, y) => [String(7 - y), ...row])];

const sample = (name) =>
  readFileSync(new URL(`../samples/cases/paste-${name}.tsv`, import.meta.url), "utf8");
const sheet = (table, sign = "\t") => table.map((row) => `${row.join(sign)}\r\n`).join("");
const turned = (table) => table[0].map((_, x) => table.map((row) => row[x]));

function pasted(text, at = "a7") {
  const first = rows.flat().find((input) => input?.label === at);
  const cells = intoGrid({ rows }, first, text);
  return Object.fromEntries(cells.map(([{ label }, value]) => [label, value]));
}

const pairs = Object.entries(ALL).reverse();
const numbers = Object.values(ALL);
const SHAPES = {
  "names in a row": sample("names-in-a-row"),
  "the number first": sample("number-first"),
  "a grid with headings": sample("grid-with-headings"),
  "headings, upside down": sheet(HEADED.toReversed()),
  "headings, turned": sheet(turned(HEADED)),
  "headings and only spaces": sheet(HEADED, "  "),
  "a Markdown table": `| point | number |\n|---|---|\n${pairs.map((p) => `| ${p.join(" | ")} |\n`).join("")}`,
  "names below": sheet(turned(pairs).reverse()),
  "names in a headed row": sheet(turned([["point", "number"], ...pairs]), ";"),
  "one line of names": pairs.map((pair) => pair.join(" = ").toUpperCase()).join(", "),
  "a titled list of names": `The board of 1967\n\n${sheet(pairs, ": ")}`,
  "a row": sheet([numbers]),
  "a titled column": `Board 2\n${sheet(turned([numbers]))}`,
  "a grid": sheet(GRID),
  "a grid with margins": sheet([[], ...GRID.map((row) => ["", ...row, ""])], ","),
  "a grid of spaces": sheet(GRID, " "),
  "threes with commas": numbers.map((n, i) => (i % 3 === 2 ? `${n},\n` : `${n}, `)).join(""),
};

for (const [name, text] of Object.entries(SHAPES)) {
  test(`24 numbers as ${name}`, () => assert.deepEqual(pasted(text, "c4"), ALL));

  test(`no damage to ${name} shifts a number`, () => {
    for (const [point, number] of Object.entries(ALL)) {
      for (const instead of ["", "?", "-", "unknown", "1O1", `${number} 7`]) {
        let result = {};
        try {
          result = pasted(text.replace(number, instead));
        } catch (error) {
          assert.equal(error.constructor, Error);
        }
        for (const [label, value] of Object.entries(result)) {
          if (label !== point)
            assert.equal(value, ALL[label], `${label}, with ${instead} at ${point}`);
        }
      }
    }
  });
}

test("a missing number keeps its place", () => {
  assert.deepEqual(pasted(sample("unknown-cell")), { ...ALL, b4: "?" });
  for (const shape of [
    "a row",
    "a titled column",
    "a grid",
    "names in a row",
    "the number first",
  ]) {
    assert.deepEqual(pasted(SHAPES[shape].replace("111", "")), { ...ALL, b4: "" });
  }
});

test("a few numbers go by their names, or along rows from the box", () => {
  assert.deepEqual(pasted("g1 = 5\nA1 = 6"), { g1: "5", a1: "6" });
  assert.deepEqual(pasted("1 2", "d6"), { d6: "1", f6: "2" });
  assert.deepEqual(pasted("1\n2 3 4", "g7"), { g7: "1", b6: "2", d6: "3", f6: "4" });
  assert.deepEqual(pasted(" 14\n"), {});
});

test("what is in doubt is refused with the reason", () => {
  assert.throws(() => pasted(numbers.slice(1).join(" ")), /23 numbers for 24 points/);
  assert.throws(() => pasted("a7 1\nb3 2"), /“b3 2”, not every number/);
  assert.throws(() => pasted("a7 1\na7 2"), /a7 is given twice/);
  assert.throws(() => pasted("a7\t2\td7"), /before them or to those after/);
  assert.throws(() => pasted(sheet(HEADED).replace("101\t", "\t101")), /“101” lies off/);
  assert.throws(() => pasted("1 ".repeat(10_001)), /limit is 20000/);
});

const LAYOUT = [..."0123456789"].map((_, n) => "01234567890123456789".slice(n, n + 10));
const CELLS = LAYOUT.map((row) => [...row]);
const LETTERED = [["", ..."ABCDEFGHIJ"], ...CELLS.map((row, y) => [String(y + 1), ...row])];
const OLD = Array(10).fill("5555555555");
const laid = (text, at = 0) => intoBlock({ lines: 10, width: 10 }, OLD, at, text);

test("a layout in any shape", () => {
  for (const text of [
    sheet(CELLS),
    sheet(CELLS, " "),
    `Layout A\n\n${LAYOUT.join("\n\n")}`,
    `A = [\n${LAYOUT.map((row) => `  "${row}",\n`).join("")}]`,
    sheet([CELLS.flat()]),
    CELLS.flat().join("\n"),
    sheet(LETTERED),
    sheet(LETTERED, " "),
    sheet(LETTERED.toReversed()),
    sheet(LETTERED.slice(1)),
  ]) {
    assert.deepEqual(laid(text, 4), LAYOUT, text);
  }
  assert.deepEqual(laid(sheet(CELLS.slice(0, 2)), 1), OLD.toSpliced(1, 2, ...LAYOUT.slice(0, 2)));
  assert.equal(laid("123"), undefined);
});

test("a layout's missing cell keeps its place, or the paste is refused", () => {
  const holed = LAYOUT.with(0, "012?456789");
  assert.deepEqual(laid(sheet(CELLS).replace("3", "")), holed);
  assert.deepEqual(laid(CELLS.flat().join("\n").replace("3", "")), holed);
  assert.throws(() => laid(sheet(CELLS, " ").replace("3", "")), /row 1, .* is not 10 digits/);
  assert.throws(() => laid(CELLS.flat().slice(1).join("\n")), /99 cells/);
  assert.throws(() => laid(LAYOUT.with(3, "").join("\n")), /row 4/);
  assert.throws(() => laid(sheet(CELLS.slice(1)), 2), /9 rows/);
  assert.throws(() => laid(sheet(LETTERED.slice(0, -1))), /a1 to j10/);
});

test("a list goes by the headings of its columns", () => {
  const lanes = [
    ["", "Both"],
    ["0", "Left"],
  ];
  const columns = [
    { path: ["row"], label: "Row" },
    { path: ["shop"], label: "Name" },
    { path: ["lane"], label: "Lane", choices: lanes },
  ];
  const listed = (text) => intoListing({ columns }, text);
  assert.deepEqual(listed("Shops\nname\tLane\tROW\nFish, fresh\tleft\t3\n\t\t5\n"), [
    { shop: "Fish, fresh", lane: "0", row: "3" },
    { shop: "", lane: "", row: "5" },
  ]);
  assert.equal(listed("Fish, fresh\n"), undefined);
  assert.throws(() => listed("3\tGrocer"), /must name the columns/);
  assert.throws(() => listed("Row\tName\tCost\n1\ta\t2"), /not “Cost”/);
  assert.throws(() => listed("Row,Name\n3,Fish, fresh"), /one cell under each/);
});
