// The host's text of a document. Only a line's start says what it is, so no word of the document is taken for markup.

/** Some of the text, and where in it that starts. */
export interface Excerpt {
  text: string;
  at: number;
}

interface Item {
  marker: string;
  depth: number;
  words: Excerpt;
}

export type Block =
  | { kind: "paragraph" | "remark" | "quote"; words: Excerpt }
  | { kind: "heading"; level: number; words: Excerpt }
  | { kind: "list"; items: Item[] }
  | { kind: "table"; headed: boolean; rows: Excerpt[][] };

const heading = /^(#{1,6}) /;
const item = /^( *)([-•]|\d{1,3}(?:\.\d+)+\.?|\(?(?:\d{1,3}|[a-z]|[ivx]{1,5})[.)]) /;
const row = /^\|.*\|$/;
const rule = /^\|(?: ?-{3,} ?\|)+$/;
const remark = /^\[[^\]].*\]$/;

function cellsOf({ text, at }: Excerpt): Excerpt[] {
  return [...text.matchAll(/(?<=\|)( ?)([^|]*?) ?\|/g)].map(({ 1: gap = "", 2: cell = "", index }) => ({
    text: cell,
    at: at + index + gap.length,
  }));
}

export function readProse(prose: string): Block[] {
  const blocks: Block[] = [];
  let end = 0;
  for (const { 0: text, index: at } of prose.matchAll(/[^\n]+/g)) {
    const last = blocks.at(-1);
    const adjoins = at === end + 1;
    const after = (start: string) => ({ text: text.slice(start.length), at: at + start.length });
    const [titled, listed] = [heading.exec(text), item.exec(text)];
    end = at + text.length;
    if (row.test(text)) {
      if (last?.kind !== "table" || !adjoins)
        blocks.push({ kind: "table", headed: false, rows: [cellsOf({ text, at })] });
      else if (rule.test(text) && last.rows.length === 1 && !last.headed) last.headed = true;
      else last.rows.push(cellsOf({ text, at }));
    } else if (titled) {
      blocks.push({ kind: "heading", level: titled[0].length - 1, words: after(titled[0]) });
    } else if (listed) {
      const [start, indent = "", marker = ""] = listed;
      const next = { marker: marker === "-" ? "•" : marker, depth: indent.length >> 1, words: after(start) };
      if (last?.kind === "list") last.items.push(next);
      else blocks.push({ kind: "list", items: [next] });
    } else if (text.startsWith("> ")) {
      blocks.push({ kind: "quote", words: after("> ") });
    } else {
      blocks.push({ kind: remark.test(text) ? "remark" : "paragraph", words: { text, at } });
    }
  }
  return blocks;
}
