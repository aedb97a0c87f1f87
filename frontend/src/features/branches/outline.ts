import { createContext } from "react";
import type { Outline } from "@/bridge";
import { liveTask, useStore } from "@/state/store";

/** What the open conversation holds beside the branch that it shows. Absent until the host has answered. */
export const OutlineContext = createContext<Outline | undefined>(undefined);

/** Reports whether a task of the open conversation is live, which keeps its branch from changing. */
export const useLocked = () => useStore((store) => liveTask(store) !== undefined);
