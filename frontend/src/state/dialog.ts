import { create } from "zustand";
import type { Routine } from "@/bridge";

/** A step that would take the tasks after a point out of the branch that is shown. */
export interface Departure {
  task: string;
  /** True if the task itself goes too, for another version of it. */
  revised: boolean;
  take: () => Promise<void>;
}

export type Dialog =
  | { kind: "search" }
  | { kind: "rename" | "delete"; conversation: string; title: string }
  | { kind: "checkpoints"; conversation: string; task?: string }
  | { kind: "routine"; routine: Routine }
  | { kind: "departure"; departure: Departure };

/** The dialog about conversations that is open. */
export const useDialog = create<{ dialog?: Dialog }>(() => ({}));

export const showDialog = (dialog: Dialog) => useDialog.setState({ dialog });

export const closeDialog = () => useDialog.setState({ dialog: undefined });
