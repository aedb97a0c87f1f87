import { BadgeCheck, FileText } from "lucide-react";
import { Popover } from "radix-ui";
import { createContext, use, type ReactNode } from "react";
import { host, type Citation } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";

/** The citations that the host checked for the answer being shown. */
export const CitationsContext = createContext<Citation[]>([]);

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
      {citations.map(({ path, page }, index) => (
        <li key={index}>
          <Quote
            number={index + 1}
            className="flex h-7 items-center gap-1.5 rounded-lg border px-2 text-xs transition hover:bg-raised"
          >
            <span className="font-semibold text-accent">{index + 1}</span>
            <span className="max-w-52 truncate">
              <Plain text={baseName(path)} />
            </span>
            <span className="text-muted">{t.answer.page(page)}</span>
          </Quote>
        </li>
      ))}
    </ul>
  );
}

function Quote({ number, className, children }: { number: number; className: string; children: ReactNode }) {
  const citation = use(CitationsContext)[number - 1];
  if (!citation) return null;
  const { path, page, quote } = citation;
  const label = t.answer.citation(number, reveal(baseName(path)), page);
  return (
    <Popover.Root>
      <Popover.Trigger aria-label={label} className={className}>
        {children}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={label}
          align="start"
          sideOffset={6}
          collisionPadding={12}
          className="z-20 w-96 animate-rise space-y-2.5 rounded-xl border bg-raised p-3.5 text-sm shadow-float outline-none"
        >
          <p className="flex gap-2">
            <FileText className="mt-0.5 text-muted" />
            <span className="min-w-0 flex-1 font-medium wrap-anywhere">
              <Plain text={baseName(path)} />
            </span>
            <span className="whitespace-nowrap text-muted">{t.answer.page(page)}</span>
          </p>
          <blockquote className="max-h-48 overflow-y-auto border-l-2 border-accent pl-3 text-base wrap-anywhere">
            <Plain text={quote} multiline />
          </blockquote>
          <div className="flex items-center gap-1.5 text-xs text-good">
            <BadgeCheck />
            <span className="flex-1">{t.answer.quoteChecked}</span>
            <Button size="small" className="text-ink" onClick={() => attempt(host().OpenPath(path))}>
              {t.common.open}
            </Button>
          </div>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
