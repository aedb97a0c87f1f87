import type { Leftover } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";

/** Says what one task outside the branch changed. */
export function LeftoverText({ leftover: { summary, request, undoable } }: { leftover: Leftover }) {
  return (
    <div className="min-w-0 flex-1 text-sm">
      <p className="wrap-anywhere">
        <Plain text={summary} />
      </p>
      <p className="truncate text-xs/5 text-muted">
        {[!undoable && t.branches.final, t.branches.asked(request)].filter(Boolean).join(" · ")}
      </p>
    </div>
  );
}
