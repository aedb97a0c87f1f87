import type { Effect } from "@/bridge";
import { useCompared } from "@/state/useCompared";
import { Comparison } from "@/ui/Comparison";
import { ExhibitTitle } from "./ExhibitTitle";
import { Failure } from "./Status";

/** An edit, as its card showed it. */
export function DiffView({ task, change }: { task: string; change: Effect }) {
  const { value, error } = useCompared(task, change);
  return (
    <>
      <ExhibitTitle path={change.address ?? change.path ?? ""}>
        {value?.diff && (
          <p className="flex gap-1.5 px-1 font-mono text-xs">
            <span className="text-good">+{value.diff.added}</span>
            <span className="text-bad">−{value.diff.removed}</span>
          </p>
        )}
      </ExhibitTitle>
      <Failure text={error} />
      {value && <Comparison {...value} />}
    </>
  );
}
