import { Brain } from "lucide-react";
import { useCallback } from "react";
import { host, type FactsNoted } from "@/bridge";
import { t } from "@/i18n";
import { showLibrary, useLibraryVersion } from "@/state/library";
import { useFetched } from "@/state/useFetched";
import { Plain } from "@/ui/Plain";

/** Says what was remembered from a task and has not been erased. Each line leads to the memory. */
export function Noted({ noted: { facts: ids, dated } }: { noted: FactsNoted }) {
  const fetch = useCallback(() => host().Facts(ids), [ids]);
  const { value: facts = [] } = useFetched(fetch, useLibraryVersion());
  const statements = facts
    .flatMap((fact) => [fact, ...(fact.earlier ?? [])])
    .filter(({ at }) => Date.parse(at) === Date.parse(dated));
  return (
    <div role="status" className="space-y-1 empty:hidden">
      {statements.reverse().map(({ text }) => (
        <button
          key={text}
          type="button"
          title={t.memory.open}
          onClick={() => showLibrary("memory")}
          className="flex max-w-full gap-1.5 rounded-sm text-left text-sm text-muted transition wrap-anywhere hover:text-ink"
        >
          <Brain className="mt-0.5" />
          <Plain text={t.memory.noted(text)} />
        </button>
      ))}
    </div>
  );
}
