import { expect, test } from "vitest";
import { parseWhole } from "./numbers";

test("whole numbers are read as people type them", () => {
  const same = [
    "2000000",
    " 2,000,000 ",
    "2.000.000",
    "2 000 000",
    "2\u202f000\u202f000",
    "２，０００，０００",
  ];
  expect(same.map(parseWhole)).toEqual(same.map(() => 2_000_000));
  const unclear = ["", "1.5", "2,00", "-1", "1e3", "2M", "9".repeat(16)];
  expect(unclear.map(parseWhole)).toEqual(unclear.map(() => NaN));
});
