// What the user has entered and not sent. It outlives the thread's rendering, and any update that leaves its field alone.
import { useMemo } from "react";
import { create } from "zustand";
import type { Surface } from "@/bridge";
import { resolve } from "./resolve";
import { flatten, type Field } from "./view";

interface Entry {
  value: unknown;
  basis: string;
  /** The revision on which it was sent. The next one holds it. */
  sent?: number;
}

/** By surface, and then by slot. */
const useEntries = create<Record<string, Record<string, Entry>>>(() => ({}));

/** Returns a surface's views with what was entered, and the means to enter more. */
export function useFilled(conversation: string, surface: Surface) {
  const key = JSON.stringify([conversation, surface.id, surface.born]);
  const entries = useEntries((all) => all[key]);
  const blank = useMemo(() => resolve(surface), [surface]);
  const { root, values } = useMemo(() => {
    const standing = flatten(blank).flatMap(({ field }) => {
      const entry = field && entries?.[field.slot];
      const stands = entry && entry.basis === field.basis && (entry.sent ?? Infinity) >= surface.revision;
      return stands ? [[field.slot, entry.value] as const] : [];
    });
    const values = Object.fromEntries(standing);
    return { values, root: standing.length > 0 ? resolve(surface, values) : blank };
  }, [surface, blank, entries]);

  const enter = ({ slot, basis }: Field, value: unknown) =>
    useEntries.setState((all) => ({ [key]: { ...all[key], [slot]: { value, basis } } }));
  const markSent = () =>
    useEntries.setState((all) => {
      const marked = Object.entries(all[key] ?? {}).map(([slot, entry]): [string, Entry] => [
        slot,
        entry === entries?.[slot] && slot.startsWith("/") ? { sent: surface.revision, ...entry } : entry,
      ]);
      return { [key]: Object.fromEntries(marked) };
    });
  return { root, values, enter, markSent };
}
