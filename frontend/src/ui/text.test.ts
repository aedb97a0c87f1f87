import { expect, test } from "vitest";
import { formatPages } from "@/i18n/format";
import { baseName, folderOf, shortPath } from "./path";
import { reveal } from "./reveal";
import { unmarked } from "./unmarked";

test.each([
  ["invoice\u202Efdp.exe", "invoice⟨U+202E⟩fdp.exe"],
  ["a\u200Bb\u00A0c\nd", "a⟨U+200B⟩b⟨U+00A0⟩c⟨U+000A⟩d"],
  ["tag\u{E0041}\u3164", "tag⟨U+E0041⟩⟨U+3164⟩"],
  ["报告 é שלום 🙂.pdf", "报告 é שלום 🙂.pdf"],
])("%j is shown as %j", (text, shown) => expect(reveal(text)).toBe(shown));

test.each([
  ["/home/user/a/b.txt", "/home/user", "~/a/b.txt", "b.txt"],
  ["/home/username/b", "/home/user", "/home/username/b", "b"],
  ["/tmp/a\\b", "/home/user", "/tmp/a\\b", "a\\b"],
  ["/", "/home/user", "/", "/"],
  ["c:\\users\\USER\\a.txt", "C:\\Users\\user", "~\\a.txt", "a.txt"],
  ["\\\\server\\share\\a.txt", "C:\\Users\\user", "\\\\server\\share\\a.txt", "a.txt"],
])("%s with the home %s is %s", (path, home, short, name) => {
  expect([shortPath(path, home), baseName(path)]).toEqual([short, name]);
});

test.each([
  ["/home/user/a\\b", "/home/user"],
  ["/a", "/"],
  ["C:\\a", "C:\\"],
  ["\\\\server\\share\\a", "\\\\server\\share"],
])("%s lies in %s", (path, folder) => expect(folderOf(path)).toBe(folder));

test("pages are written as runs", () => expect(formatPages([7, 1, 3, 2, 2])).toBe("1–3, 7"));

test.each([
  ["## Done I wrote **the summary** to `a.md`", "Done I wrote the summary to a.md"],
  ["See [the guide](https://a.invalid) and [more](https://a.inv…", "See the guide and more"],
  ["| Bank | Rate | |---|--:| | North | **3.4…", "| Bank | Rate | | North | 3.4…"],
  ["Order # 4 in C# matches **/*.pdf [1]", "Order # 4 in C# matches **/*.pdf [1]"],
])("%j is read without its marks", (line, prose) => {
  expect(unmarked(line)).toBe(prose);
});
