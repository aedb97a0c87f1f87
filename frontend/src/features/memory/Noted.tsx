import { Brain } from "lucide-react";
import { useCallback } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { showLibrary, useLibraryVersion } from "@/state/library";
import { useFetched } from "@/state/useFetched";
import { Plain } from "@/ui/Plain";

/** Says what was remembered from a task, as it stands now. Each leads to the memory, where it can be changed. */
export function Noted({ ids }: { ids: string[] }) {
  const fetch = useCallback(() => host().Facts(ids), [ids]);
  const { value: facts = [] } = useFetched(fetch, useLibraryVersion());
  return (
    <div role="status" className="space-y-1 empty:hidden">
      {facts.toReversed().map(({ id, text }) => (
        <button
          key={id}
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
