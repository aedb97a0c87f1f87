import { Repeat } from "lucide-react";
import type { RoutineRef } from "@/bridge";
import { t } from "@/i18n";
import { showRoutine } from "@/state/routines";
import { Plain } from "@/ui/Plain";
import { causeInWords } from "./cause";

/** Says at the top of a run which routine started it, and why. */
export function RunNotice({ routine: { id, name, cause } }: { routine: RoutineRef }) {
  return (
    <p className="flex gap-2 rounded-lg border px-3 py-2 text-sm">
      <Repeat className="mt-0.5 text-muted" />
      <span className="min-w-0 wrap-anywhere">
        <button
          type="button"
          onClick={() => showRoutine(id)}
          className="mr-2 rounded-sm text-left font-medium underline underline-offset-2 hover:text-accent"
        >
          <Plain text={t.routines.startedBy(name)} />
        </button>
        <span className="text-muted">
          <Plain text={causeInWords(cause)} />
        </span>
      </span>
    </p>
  );
}
