import type { Routine } from "@/bridge";
import { t } from "@/i18n";
import { formatDollars, formatParagraph } from "@/i18n/format";
import { Plain } from "./Plain";

/** All that the user agrees to with a new routine. */
export function RoutineTerms({ routine: { when = "", request, cap, grant, notes } }: { routine: Routine }) {
  const words = t.routines;
  const terms = [
    [words.form.when, [when]],
    [words.form.request, [request]],
    [words.grant, grant.length > 0 ? grant.map((permit) => permit.words ?? "") : [words.noGrant]],
  ] as const;
  return (
    <span className="mt-1 block space-y-1.5 whitespace-pre-wrap">
      {terms.map(([name, lines]) => (
        <span key={name} className="block">
          <span className="block text-xs font-medium text-muted">{name}</span>
          {lines.map((line) => (
            <span key={line} className="block">
              <Plain text={line} multiline />
            </span>
          ))}
        </span>
      ))}
      <span className="block text-xs text-muted">
        <Plain text={formatParagraph([words.capIs(formatDollars(cap)), ...(notes ?? [])])} />
      </span>
    </span>
  );
}
