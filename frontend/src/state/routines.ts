import { create } from "zustand";
import type { Conversation } from "@/bridge";
import { showPage } from "./store";
import { isLive } from "./transcript";

/** The routine that the Routines page shows in place of the list. */
export const useShownRoutine = create<{ id?: string }>(() => ({}));

/** Opens a routine, or with no id the list of them. */
export function showRoutine(id?: string): void {
  useShownRoutine.setState({ id });
  showPage("routines");
}

/** Runs are listed under their routine, and among the conversations only while pinned or open. */
export const isListed = ({ id, routine, pinned }: Conversation, current: string | undefined) =>
  !routine || Boolean(pinned) || id === current;

/** Finds, among conversations that are newest first, the run that most needs the user. */
export function mostPressingRun(conversations: Conversation[]): Conversation | undefined {
  const latest = new Map<string, Conversation>();
  for (const run of conversations) if (run.routine && !latest.has(run.routine)) latest.set(run.routine, run);
  const runs = [...latest.values()];
  return (
    runs.find(({ state }) => state === "awaiting_approval") ??
    runs.find(({ state, unseen }) => state === "failed" && unseen) ??
    runs.find(({ state }) => isLive(state))
  );
}
