import { useState } from "react";
import { asError } from "@/bridge";

export interface Action {
  busy: boolean;
  /** The host's reason for refusing the latest run. */
  error?: string;
  run: (work: () => Promise<unknown>) => void;
}

/** Tracks a request to the host, for a control that shows its own progress and failure. */
export function useAction(): Action {
  const [status, setStatus] = useState<Omit<Action, "run">>({ busy: false });
  const run = (work: () => Promise<unknown>) => {
    setStatus({ busy: true });
    work().then(
      () => setStatus({ busy: false }),
      (rejection: unknown) => setStatus({ busy: false, error: asError(rejection).message }),
    );
  };
  return { ...status, run };
}
