import { expect, test } from "vitest";
import { fixtures } from "@/test/fixtures";
import { parseDiff } from "@/ui/diff";
import { arrange, tickOf, toggle } from "./tree";

const outline = (branches) => branches.map(({ depth, name }) => "  ".repeat(depth) + name);

test("effects are arranged by where they end up", () => {
  expect(outline(arrange(fixtures.Card[0].effects, "/home/user"))).toEqual([
    "~/Downloads/Reports",
    "  Quarterly report.pdf",
    "",
  ]);
  expect(outline(arrange(fixtures.Card[1].effects, "/home/user"))).toEqual([
    "~/Downloads",
    "  shopping.txt",
    "  Backup/budget.csv",
    "  Old drafts",
    "",
  ]);
  expect(outline(arrange(fixtures.Card[2].effects, "C:\\Users\\user"))).toEqual(["~\\Taxes\\return.pdf"]);
});

test("every effect has exactly one row, also where several share a path", () => {
  const effects = [
    { kind: "trash", path: "/a/x" },
    { kind: "move", path: "/b/x", to: "/a/x" },
    { kind: "create", path: "/a/x/y" },
    { kind: "read", path: "/" },
    { kind: "read", path: "/c" },
    { kind: "notify" },
  ];
  const shown = arrange(effects, "/home/user").flatMap(({ index }) => index ?? []);
  expect(shown.toSorted()).toEqual([0, 1, 2, 3, 4, 5]);
});

test("a new folder takes its contents out, and they bring it back", () => {
  const [folder, file] = arrange(fixtures.Card[0].effects, "/home/user");
  const without = toggle(folder, new Set());
  expect([...without]).toEqual([0, 1]);
  expect([...toggle(file, without)]).toEqual([]);
  expect(tickOf(folder, toggle(file, new Set()))).toBe("indeterminate");
});

test("a diff has line numbers, counts and the host's notes", () => {
  const { lines, added, removed } = parseDiff(fixtures.Card[1].effects[0].diff);
  expect([added, removed]).toEqual([2, 1]);
  expect(lines.map(({ kind, number, text }) => [kind, number, text])).toEqual([
    ["hunk", 3, ""],
    ["same", 3, "Bread"],
    ["removed", 4, "Milk"],
    ["added", 4, "Oat milk"],
    ["added", 5, "Coffee"],
    ["same", 6, "Apples"],
    ["note", undefined, "Line endings change from CRLF to LF"],
  ]);
});

test("text that looks like a diff's header is still text", () => {
  const { lines } = parseDiff("--- a\n+++ b\n@@ -1 +1,2 @@\n--- a\n+++ b\n+@@ -1 +1 @@\n");
  expect(lines.map(({ text }) => text)).toEqual(["-- a", "++ b", "@@ -1 +1 @@"]);
});

test("a request is ticked with the page that it is for", () => {
  const url = "https://example.com/";
  const effects = [{ entry: { id: "other" } }, { send: { url } }, { entry: { id: url } }];
  expect(arrange(effects, "/home/user").map(({ covers }) => covers)).toEqual([[0], [1, 2], [1, 2]]);
});
