import { expect, test } from "vitest";
import { describe, sortRows, toCsv } from "./cells";

const table = (cells) => {
  const rows = cells.map((a) => ({ a }));
  return [describe({ key: "a" }, rows), rows];
};

test.for([
  [
    [10, null, -2.5, 9],
    [-2.5, 9, 10, null],
  ],
  [
    ["$1,200.50", "", "-$3", "$900"],
    ["-$3", "$900", "$1,200.50", ""],
  ],
  [
    ["10%", "9.5 %", "−1%"],
    ["−1%", "9.5 %", "10%"],
  ],
  [
    ["file 10", "File 9", "étude", 3],
    [3, "étude", "File 9", "file 10"],
  ],
  [
    ["2030-02-01", "2029-12-31"],
    ["2029-12-31", "2030-02-01"],
  ],
])("%j sorts as a person would", ([cells, ascending]) => {
  const [column, rows] = table(cells);
  const filled = ascending.filter(Boolean);
  expect(sortRows(rows, column, false).map(({ a }) => a)).toEqual(ascending);
  expect(sortRows(rows, column, true).map(({ a }) => a)).toEqual([
    ...filled.toReversed(),
    ...ascending.slice(filled.length),
  ]);
});

test.for([
  [
    [2024, 1999],
    ["2024", "1999"],
  ],
  [
    [2024, 12],
    ["2,024", "12"],
  ],
  [
    [0.1 + 0.2, 4, 0.00001],
    ["0.30", "4.00", "0.00001"],
  ],
  [
    [true, null, "007", ["a", "b"]],
    ["✓", "", "007", "a, b"],
  ],
])("%j is written as %j", ([cells, written]) => expect(cells.map(table(cells)[0].write)).toEqual(written));

test("an exported cell is never a formula, and a number stays one", () => {
  const cells = ["=1+1", " +A1", "@SUM(A1)", "-2+3", "\t=1", "＝1", 'a "b",\nc', "账单", -5, "-5.5", null];
  const [, rows] = table(cells);
  expect(toCsv([describe({ key: "a", label: "=B1" }, rows)], rows).split("\r\n")).toEqual([
    `\uFEFF"'=B1"`,
    `"'=1+1"`,
    `"' +A1"`,
    `"'@SUM(A1)"`,
    `"'-2+3"`,
    `"'\t=1"`,
    `"'＝1"`,
    `"a ""b"",\nc"`,
    `"账单"`,
    "-5",
    "-5.5",
    `""`,
    "",
  ]);
});
