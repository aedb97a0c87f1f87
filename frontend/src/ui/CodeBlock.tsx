import { lazy, Suspense } from "react";
import { t } from "@/i18n";
import { CopyButton } from "./CopyButton";
import { Plain } from "./Plain";
import { revealPieces } from "./reveal";

const Highlighted = lazy(() => import("./Highlighted"));

/** Longer code is shown without colour, which would be worked out again for every token of a stream. */
const maxHighlighted = 20_000;

export function CodeBlock({ language, text }: { language: string; text: string }) {
  const plain = <Plain text={text} multiline />;
  // Code gets pasted elsewhere, so showing what hides in it matters more than colour.
  const highlight =
    language && text.length <= maxHighlighted && !revealPieces(text, true).some((p) => p.escaped);
  return (
    <div className="overflow-hidden rounded-xl border bg-sunken">
      <div className="flex items-center justify-between pt-1 pr-1 pl-3.5 text-xs text-muted">
        <span className="truncate">{language || t.answer.code}</span>
        <CopyButton text={text} label={t.answer.copyCode} />
      </div>
      <pre tabIndex={0} className="overflow-x-auto px-3.5 pb-3 font-mono text-sm -outline-offset-2">
        <Suspense fallback={plain}>
          {highlight ? <Highlighted language={language} text={text} /> : plain}
        </Suspense>
      </pre>
    </div>
  );
}
