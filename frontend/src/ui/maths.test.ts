import { expect, test } from "vitest";
import { withDoubleDollars } from "./maths";

test.each([
  ["So \\(a_{1} * b\\) and $x^2$, or $2\\pi r$.", "So $$a_{1} * b$$ and $$x^2$$, or $$2\\pi r$$."],
  ["其中$r$是利率", "其中$$r$$是利率"],
  ["Thus:\n\\[ a = b \\]\nDone.", "Thus:\n$$\na = b\n$$\nDone."],
  ["1. Add:\n   \\[\n   a +\n   b\n   \\]", "1. Add:\n   $$\n   a +\n   b\n   $$"],
  ["$$a$$\n\n$$b \\\\\nc$$", "$$\na\n$$\n\n$$\nb \\\\\nc\n$$"],
  ["`$a$` is $a$, and `\\(b\\)` $$b$$", "`$a$` is $$a$$, and `\\(b\\)` $$b$$"],
])("%j has formulas", (text, respelled) => {
  expect(withDoubleDollars(text)).toBe(respelled);
});

test.each([
  "From $5 to $6, $5-$10, US$5, 5$ or 6$, and $5 or 6$.",
  "| Rent ($) | Food ($) |",
  "Sum $A$1 in $HOME/$USER, and delete ~$a.docx and ~$b.docx.",
  "\\[1\\] and \\[2\\]",
  "$$\na\n$$\n\nText.\n\n$$\nb\n$$",
  "- ```sh\n  sed 's/\\(a\\)/b/'\n  ```\n\n```\n$$a$$",
  "See https://a.invalid/$a$/b",
])("%j stays as it is", (text) => {
  expect(withDoubleDollars(text)).toBe(text);
});
