import { useRef, useState, type RefObject } from "react";
import { asError, type Error as HostError, type Standing } from "@/bridge";

export type Direction = "Undo" | "Redo";

/** The host's methods that reverse a task. */
export type Reversing = Direction | `${Direction}Rest`;

/** What a task's Undo and Redo buttons share with the place where a refusal is shown. */
export interface ReversalControl {
  standing: Standing;
  busy?: Reversing;
  refusal?: HostError & { direction: Direction };
  buttons: RefObject<HTMLDivElement | null>;
  run: (direction: Direction, extent?: "Rest") => void;
  dismiss: () => void;
}

export function useReversal(
  standing: Standing,
  reverse: (how: Reversing) => Promise<unknown>,
): ReversalControl {
  const [busy, setBusy] = useState<Reversing>();
  const [refusal, setRefusal] = useState<ReversalControl["refusal"]>();
  const buttons = useRef<HTMLDivElement>(null);

  // A refusal is out of date once the task has been reversed, here or anywhere else.
  const [known, setKnown] = useState(standing);
  if (known !== standing) {
    setKnown(standing);
    setRefusal(undefined);
  }

  /** Also takes the focus back from the refusal, which is about to go. */
  function dismiss() {
    if (refusal) buttons.current?.querySelector<HTMLElement>(`[name=${refusal.direction}]`)?.focus();
    setRefusal(undefined);
  }

  function run(direction: Direction, extent: "" | "Rest" = "") {
    if (busy) return;
    const how = `${direction}${extent}` as const;
    if (extent) dismiss();
    else setRefusal(undefined);
    setBusy(how);
    void reverse(how)
      .catch((rejection: unknown) => setRefusal({ ...asError(rejection), direction }))
      .finally(() => setBusy(undefined));
  }

  return { standing, busy, refusal, buttons, run, dismiss };
}
