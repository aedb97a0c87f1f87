import { useState } from "react";
import { loadEarlier } from "@/state/paging";
import { attempt, useStore, type Place } from "@/state/store";

/** So many turns are added at an edge at a time. */
const step = 10;

/** A stretch is told by the ids of tasks, since the transcript grows at both ends. */
interface Bounds {
  /** The stretch begins so many tasks before this one, as far as they are loaded. */
  anchor?: string;
  before: number;
  /** Without it, the stretch runs to the end of the transcript. */
  last?: string;
}

/**
 * Chooses the tasks that are drawn. Seeking an early message puts all later ones into the transcript,
 * and drawing a thousand would freeze the window.
 */
export function useStretch() {
  const tasks = useStore((store) => store.transcript.tasks);
  const more = useStore((store) => store.transcript.more);
  const sought = useStore((store) => store.sought);
  const [bounds, setBounds] = useState<Bounds>({ before: 0 });
  const [found, setFound] = useState<Place>();

  const indexOf = (id?: string) => (id ? tasks.findIndex(({ started }) => started.task === id) : -1);
  const draw = (start: number, end: number, before = 0) =>
    setBounds({
      anchor: tasks[Math.max(start, 0)]?.started.task,
      before,
      last: end < tasks.length ? tasks[end - 1]?.started.task : undefined,
    });
  const anchor = indexOf(bounds.anchor);
  const start = Math.max(anchor - bounds.before, 0);
  const end = indexOf(bounds.last) + 1 || tasks.length;

  // React renders again at once after each of these, and draws nothing of this render.
  const target = sought === found ? -1 : indexOf(sought?.task);
  if (target >= 0) setFound(sought);
  if (target >= 0 && (anchor < 0 || target < start || target >= end)) draw(target - 2, target + step);
  else if (target >= 0 && end > target + 2 * step) draw(start, target + step);
  else if (anchor < 0 && tasks.length > 0) draw(tasks.length - step, tasks.length);

  const showEarlier = () => {
    draw(start, end, step);
    if (start < step) attempt(loadEarlier());
  };
  return {
    tasks: tasks.slice(start, end),
    /** The place that was sought, once it is among the tasks. */
    found: found === sought ? found : undefined,
    showEarlier: start > 0 || more ? showEarlier : undefined,
    showLater: end < tasks.length ? () => draw(start, end + step) : undefined,
    showLatest: () => end < tasks.length && draw(tasks.length - step, tasks.length),
  };
}
