import { useDeferredValue, type ReactNode } from "react";
import remend from "remend";
import { t } from "@/i18n";
import type { Cited } from "@/state/whereabouts";
import { Boundary } from "@/ui/Boundary";
import { CopyButton } from "@/ui/CopyButton";
import { CitationsContext, Sources } from "./Citations";
import { Markdown } from "./Markdown";
import { usePieces } from "./pieces";

interface Props {
  text: string;
  citations: Cited[];
  /** False while the text is arriving, and when it was cut off. */
  complete: boolean;
  /** True while more may come. */
  arriving?: boolean;
  /** Buttons that stand beside Copy, once the answer is complete. */
  actions?: ReactNode;
}

export function Answer({ text, citations, complete, arriving, actions }: Props) {
  const [settled, rest] = usePieces(useDeferredValue(text).trimStart(), !complete);
  // Closing what is still open keeps "**bol" from showing its asterisks for a moment.
  const pieces = [...settled, complete ? rest : remend(rest, { linkMode: "text-only" })];
  const marks = useDeferredValue(citations.length);
  return (
    <CitationsContext value={citations}>
      <div data-testid="answer" data-part="answer" aria-busy={arriving} className="markdown">
        <Boundary fallback={<p className="whitespace-pre-wrap">{text}</p>}>
          {pieces.map((piece, index) => (
            <Markdown key={index} text={piece} citations={marks} />
          ))}
        </Boundary>
      </div>
      {complete && (
        <div className="-mt-1 flex flex-wrap-reverse gap-x-1.5 gap-y-2">
          <span className="-ml-1.5 flex">
            <CopyButton text={text} label={t.answer.copy} />
            {actions}
          </span>
          <Sources />
        </div>
      )}
    </CitationsContext>
  );
}
