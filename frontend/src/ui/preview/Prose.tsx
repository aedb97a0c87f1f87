import clsx from "clsx";
import { createContext, use, useMemo } from "react";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import { readProse, type Block, type Excerpt } from "./blocks";
import { centre } from "./centre";

/** Where in the text a quote starts and ends. */
interface Quoted {
  start: number;
  end: number;
}

const nothing: Quoted = { start: 0, end: 0 };
const QuotedContext = createContext(nothing);

const headings = ["text-xl", "text-[1.0625rem]/6", "text-lg"];
const maxIndent = 8;

/** A document's text, with its headings, lists and tables. It has no links and loads nothing. */
export function Prose({ text, quoted = nothing }: { text: string; quoted?: Quoted }) {
  const blocks = useMemo(() => readProse(text), [text]);
  return (
    <QuotedContext value={quoted}>
      <div className="space-y-2.5 px-5 py-4 text-base whitespace-pre-wrap wrap-anywhere [tab-size:4]">
        {blocks.map((block, index) => (
          <BlockView key={index} block={block} />
        ))}
      </div>
    </QuotedContext>
  );
}

function BlockView({ block }: { block: Block }) {
  switch (block.kind) {
    case "heading":
      // A document's levels would break the outline of the window around it.
      return (
        <h3 className={clsx("font-semibold tracking-tight not-first:pt-2", headings[block.level - 1])}>
          <Words {...block.words} />
        </h3>
      );
    case "list":
      return (
        <ul className="space-y-1">
          {block.items.map(({ marker, depth, words }, index) => (
            <li key={index} className="flex gap-2" style={{ paddingLeft: Math.min(depth, maxIndent) * 18 }}>
              <span className="min-w-4 shrink-0 text-right text-muted tabular-nums">{marker}</span>
              <span className="min-w-0">
                <Words {...words} />
              </span>
            </li>
          ))}
        </ul>
      );
    case "table":
      return <Table {...block} />;
    default:
      return (
        <p
          className={clsx(
            block.kind === "remark" && "rounded-md bg-wash px-2.5 py-1 text-xs/5 text-muted",
            block.kind === "quote" && "border-l-2 border-edge pl-3 text-muted",
          )}
        >
          <Words {...block.words} />
        </p>
      );
  }
}

function Table({ headed, rows }: { headed: boolean; rows: Excerpt[][] }) {
  return (
    <div role="group" aria-label={t.answer.table} tabIndex={0} className="overflow-x-auto">
      <table className="w-full text-sm wrap-normal tabular-nums">
        <tbody>
          {rows.map((cells, number) => (
            <tr key={number} className={clsx(headed && number === 0 && "bg-wash font-semibold")}>
              {cells.map((cell) => {
                const Cell = headed && number === 0 && cell.text ? "th" : "td";
                return (
                  <Cell key={cell.at} className="border px-2 py-1 text-left align-top [font-weight:inherit]">
                    <Words {...cell} />
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Marks whatever of the quote lies in these words. */
function Words({ text, at }: Excerpt) {
  const { start, end } = use(QuotedContext);
  const [from, to] = [Math.max(start - at, 0), Math.min(end - at, text.length)];
  if (from >= to) return <Plain text={text} multiline />;
  return (
    <>
      <Plain text={text.slice(0, from)} multiline />
      <mark ref={centre} className="rounded-xs bg-marker text-on-marker">
        <Plain text={text.slice(from, to)} multiline />
      </mark>
      <Plain text={text.slice(to)} multiline />
    </>
  );
}
