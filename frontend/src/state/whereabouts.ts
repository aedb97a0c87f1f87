import type { Citation } from "@/bridge";
import { separatorOf } from "@/ui/path";
import type { Task } from "./transcript";

export const isUndone = (task: Task) => task.reversal?.type === "task_undone";

/** Returns a task's citations with the paths that the files have now, which undo changes. */
export function currentCitations(task: Task): Citation[] {
  const { citations = [], receipt } = task.finished ?? {};
  if (!receipt || !isUndone(task)) return citations;
  const pathBefore = (end: string) =>
    receipt.changes.reduceRight((path, { kind, path: from, to }) => {
      const moved = kind === "move" && from && to && (path === to || path.startsWith(to + separatorOf(to)));
      return moved ? from + path.slice(to.length) : path;
    }, end);
  return citations.map((citation) => ({ ...citation, path: pathBefore(citation.path) }));
}
