import { useState } from "react";
import { loadEarlier } from "@/state/paging";
import { attempt, useStore, type Place } from "@/state/store";

/** So many turns are added at an edge at a time. */
const step = 10;

/** The ids of a stretch's outermost tasks. Without one, it runs to that end of the transcript. */
interface Bounds {
  first?: string;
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
  const idAt = (index: number) => tasks[index]?.started.task;
  const indexOf = (id?: string) => (id ? tasks.findIndex(({ started }) => started.task === id) : -1);
  const between = (start: number, end: number): Bounds => ({
    first: start > 0 ? idAt(start) : undefined,
    last: end < tasks.length ? idAt(end - 1) : undefined,
  });
  const span = ({ first, last }: Bounds) =>
    [Math.max(indexOf(first), 0), indexOf(last) + 1 || tasks.length] as const;

  const [bounds, setBounds] = useState<Bounds>({});
  const [found, setFound] = useState<Place>();
  let [start, end] = span(bounds);
  const target = sought === found ? -1 : indexOf(sought?.task);
  if (target >= 0) {
    setFound(sought);
    if (target < start || target >= end || end - start > 3 * step) {
      const around = between(target - 2, target + step);
      setBounds(around);
      [start, end] = span(around);
    }
  }

  const showEarlier = () => (start > 0 ? setBounds(between(start - step, end)) : attempt(loadEarlier()));
  const showLater = () => setBounds(between(start, end + step));
  return {
    tasks: tasks.slice(start, end),
    /** The place that was sought, once it is among the tasks. */
    found: found === sought ? found : undefined,
    showEarlier: start > 0 || more ? showEarlier : undefined,
    showLater: end < tasks.length ? showLater : undefined,
    showLatest: () => end < tasks.length && setBounds(between(tasks.length - step, tasks.length)),
  };
}
