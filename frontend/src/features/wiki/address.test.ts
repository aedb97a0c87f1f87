import { expect, test } from "vitest";
import { above, follow, headingOf } from "./address";

test.each([
  ["pump.md", "viking://home/100%25/pump.md"],
  ["./a%20b", "viking://home/100%25/a b"],
  ["../../trips/", "viking://trips/"],
  ["/index.md", "viking://index.md"],
  ["VIKING://trips/rome#Day%201", "viking://trips/rome.md#Day%201"],
  ["viking://", "viking://"],
  ["#parts", "viking://home/100%/boiler.md#parts"],
  ["../../../keys.json", undefined],
  ["%2e%2e/%2e%2e/%2e%2e/keys.json", undefined],
  ["javascript:alert(1)", undefined],
  ["file:///etc/passwd", undefined],
  ["//example.com/a", undefined],
  ["", undefined],
])("the link %j leads to %s", (href, address) => {
  expect(follow("viking://home/100%/boiler.md", href)).toBe(address);
});

test("an address names the folders above it, and a heading", () => {
  expect(above("viking://a/b/c.md")).toEqual(["viking://", "viking://a/", "viking://a/b/"]);
  expect(above("viking://")).toEqual([]);
  expect(headingOf("viking://a.md#Day%201")).toBe(headingOf("viking://a.md#day-1"));
  expect(headingOf("viking://C# notes.md")).toBe("");
});
