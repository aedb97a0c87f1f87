import { expect, test } from "vitest";
import { isStored } from "./path";

test("a source with no file here is told from paths and from the wiki's pages", () => {
  const stored = ["text://a1", "https://holt.example/terms", "shared:C:\\Users\\a.pdf", "memory:a1"];
  const files = ["/home/a:b.pdf", "C:\\Users\\a.pdf", "\\\\server\\share\\a.pdf", "viking://a.md"];
  expect([...stored, ...files].filter(isStored)).toEqual(stored);
});
