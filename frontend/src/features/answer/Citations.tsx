import { createContext, use, type ReactNode } from "react";
import { t } from "@/i18n";
import { showExhibit } from "@/state/panel";
import type { Cited } from "@/state/whereabouts";
import { sourceName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";

/** The citations that the host checked for the answer being shown. */
export const CitationsContext = createContext<Cited[]>([]);

/** The small number that stands for a citation in running text. */
export function CitationMark({ number }: { number: number }) {
  return (
    <Quote
      number={number}
      className="mx-px h-4.5 min-w-4.5 rounded-full bg-accent/12 px-1 align-[0.12em] text-[0.6875rem]/4.5 font-semibold text-accent not-italic transition hover:bg-accent hover:text-on-accent"
    >
      {number}
    </Quote>
  );
}

/** One chip for each citation, whether or not the text refers to it. */
export function Sources() {
  const citations = use(CitationsContext);
  if (citations.length === 0) return null;
  return (
    <ul aria-label={t.answer.sources} className="flex min-w-0 flex-wrap gap-1.5">
      {citations.map(({ path, page, label }, index) => (
        <li key={index}>
          <Quote
            number={index + 1}
            className="flex h-7 items-center gap-1.5 rounded-lg border px-2 text-xs transition hover:bg-raised"
          >
            <span className="font-semibold text-accent">{index + 1}</span>
            <span className="max-w-52 truncate">
              <Plain text={sourceName(path)} />
            </span>
            <span className="max-w-36 truncate text-muted">
              <Plain text={label ?? t.answer.page(page)} />
            </span>
          </Quote>
        </li>
      ))}
    </ul>
  );
}

/** Opens the cited page beside the conversation. */
function Quote({ number, className, children }: { number: number; className: string; children: ReactNode }) {
  const citation = use(CitationsContext)[number - 1];
  if (!citation) return null;
  const { path, page, label, quote, spot } = citation;
  return (
    <button
      type="button"
      aria-label={t.answer.citation(number, reveal(sourceName(path)), reveal(label ?? t.answer.page(page)))}
      title={quote}
      className={className}
      onClick={() => showExhibit({ spot })}
    >
      {children}
    </button>
  );
}
