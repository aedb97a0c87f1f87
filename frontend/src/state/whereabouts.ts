// Where undo and redo have left a task's files.
import type { Citation, Effect, Spot } from "@/bridge";
import { separatorOf } from "@/ui/path";
import type { Reversal, Task } from "./transcript";

/** A citation with the path that its file has now, and the spot by which the host knows it. */
export type Cited = Citation & { spot: Spot };

export function currentCitations({ started: { task }, finished, reversals }: Task): Cited[] {
  const changes = reversals.flatMap((reversal) => reversal.changes);
  return (finished?.citations ?? []).map((citation) => ({
    ...citation,
    path: changes.reduce(follow, citation.path),
    spot: { ...citation, task },
  }));
}

function follow(path: string, { path: from, to }: Effect): string {
  const moved = from && to && (path === from || path.startsWith(from + separatorOf(from)));
  return moved ? to + path.slice(from.length) : path;
}

/** A change is known by its path, or a move by both: the host takes back all changes to a path or none. */
const placeOf = (from?: string, to?: string) => [from, to].filter(Boolean).join("\0");

/** Returns those of a task's changes that are taken back, after its reversals. */
export function undoneAmong(
  changes: Effect[],
  reversals: Pick<Reversal, "type" | "standing" | "changes">[],
): Set<Effect> {
  let places = new Set<string>();
  for (const { type, standing, changes: done } of reversals) {
    if (standing === "applied") places = new Set();
    else if (standing === "undone")
      places = new Set(changes.map(({ path, address = path, to }) => placeOf(address, to)));
    else if (type === "task_undone")
      for (const { path, address = path, to } of done) places.add(placeOf(to, address));
    else for (const { path, address = path, to } of done) places.delete(placeOf(address, to));
  }
  // Nothing stands in the way of a reminder or an entry, and a notification cannot be taken back.
  const cancelled = reversals.at(-1)?.type === "task_undone";
  const isUndone = ({ kind, path, address = path, to, lasting }: Effect) =>
    kind === "persist" ? cancelled : path !== undefined && !lasting && places.has(placeOf(address, to));
  return new Set(changes.filter(isUndone));
}
