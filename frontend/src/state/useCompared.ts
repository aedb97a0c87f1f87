import { useCallback } from "react";
import { host, type Effect } from "@/bridge";
import type { Compared } from "@/ui/Comparison";
import { parseDiff } from "@/ui/diff";
import { useFetched } from "./useFetched";

/** Fetches what a task's card showed for one of its changes. */
export const useCompared = (task: string, change: Effect) =>
  useFetched(
    useCallback(async (): Promise<Compared> => {
      const preview = await host().CardPreview(task, change);
      if (preview) return { preview };
      const unified = await host().Diff(task, change);
      return unified === "" ? {} : { diff: parseDiff(unified) };
    }, [task, change]),
  );
