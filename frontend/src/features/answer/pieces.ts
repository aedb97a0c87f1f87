// An answer that is arriving is cut into pieces, so that each new token costs the parsing of only the last.
import { startTransition, useEffect, useEffectEvent, useState } from "react";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { syntax } from "@/ui/syntax";

const parser = unified().use(remarkParse).use(syntax);

/** A definition of a link or a footnote reaches across the whole text. */
const definition = /\[[^\]\n]+\]:/;

/** Returns the blocks before the last one in the whole lines of text. Nothing that follows can change them. */
export function settledStart(text: string): string {
  const last = parser.parse(text.slice(0, text.lastIndexOf("\n") + 1)).children.at(-1);
  return text.slice(0, text.lastIndexOf("\n", last?.position?.start.offset ?? 0) + 1);
}

/** Returns the pieces of a growing text that are settled, and the rest. */
export function usePieces(text: string, growing: boolean): [settled: string[], rest: string] {
  const [cut, setCut] = useState<string[]>([]);
  const settled = text.startsWith(cut.join("")) && !definition.test(text) ? cut : [];
  const rest = text.slice(settled.join("").length);
  // Looking once for each empty line is enough.
  const upToLastGap = growing && !definition.test(text) ? /^.*\n\n.+?\n/s.exec(rest)?.[0] : undefined;
  const onward = useEffectEvent((text: string) => {
    const piece = settledStart(text);
    if (piece) startTransition(() => setCut([...settled, piece]));
  });
  useEffect(() => {
    if (upToLastGap) onward(upToLastGap);
  }, [upToLastGap]);
  return [settled, rest];
}
