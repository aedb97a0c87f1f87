import { useCallback } from "react";
import { host, type Effect } from "@/bridge";
import { t } from "@/i18n";
import { useFetched } from "@/state/useFetched";
import { parseDiff } from "@/ui/diff";
import { DiffRow } from "@/ui/DiffRow";
import { Note } from "@/ui/Note";
import { VirtualList } from "@/ui/VirtualList";
import { ExhibitTitle } from "./ExhibitTitle";
import { Failure } from "./Status";

/** An edit, as its card showed it. */
export function DiffView({ task, change }: { task: string; change: Effect }) {
  const { value: diff, error } = useFetched(
    useCallback(async () => {
      const unified = await host().Diff(task, change);
      return unified === "" ? null : parseDiff(unified);
    }, [task, change]),
  );
  return (
    <>
      <ExhibitTitle path={change.path ?? ""}>
        {diff && (
          <p className="flex gap-1.5 px-1 font-mono text-xs">
            <span className="text-good">+{diff.added}</span>
            <span className="text-bad">−{diff.removed}</span>
          </p>
        )}
      </ExhibitTitle>
      <Failure text={error} />
      {diff === null && <Note tone="info" text={t.panel.noDiff} className="mx-3" />}
      {diff && (
        <VirtualList
          label={t.panel.diff}
          items={diff.lines}
          rowHeight={20}
          className="min-h-0 flex-1 border-t bg-paper"
        >
          {(line) => <DiffRow line={line} />}
        </VirtualList>
      )}
    </>
  );
}
