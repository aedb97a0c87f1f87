import { expect, test } from "vitest";
import { readProse } from "./blocks";

const prose = `## Fees

1.2 Due *monthly* at <b>$5</b>, see [x](http://example.com).
  - in euros

| Item | | Sum |
| --- | --- | --- |
| Rent |  | 875 |

| Other |
[Comment by Legal: too low]
> Quoted`;

test("each line is known by its start, and nothing within it is markup", () => {
  const texts = (_, value) => (value?.text === undefined ? value : value.text);
  expect(JSON.parse(JSON.stringify(readProse(prose), texts))).toEqual([
    { kind: "heading", level: 2, words: "Fees" },
    {
      kind: "list",
      items: [
        { marker: "1.2", depth: 0, words: "Due *monthly* at <b>$5</b>, see [x](http://example.com)." },
        { marker: "•", depth: 1, words: "in euros" },
      ],
    },
    {
      kind: "table",
      headed: true,
      rows: [
        ["Item", "", "Sum"],
        ["Rent", "", "875"],
      ],
    },
    { kind: "table", headed: false, rows: [["Other"]] },
    { kind: "remark", words: "[Comment by Legal: too low]" },
    { kind: "quote", words: "Quoted" },
  ]);
});

test("all words know where they stand", () => {
  const excerpts = [];
  JSON.stringify(readProse(prose), (_, value) => (value?.text === undefined ? value : excerpts.push(value)));
  expect(excerpts).toHaveLength(12);
  for (const { text, at } of excerpts) expect(prose.slice(at, at + text.length)).toBe(text);
});
