import type { Conflict } from "@/bridge";
import { t } from "@/i18n";
import { PathText } from "./PathText";
import { ShortList } from "./ShortList";

/** Names later work, each path with what happened to it. */
export function Conflicts({ label, conflicts }: { label: string; conflicts: Conflict[] }) {
  return (
    <ShortList label={label} items={conflicts} rowHeight={24}>
      {({ path, reason }) => (
        <p className="px-4 py-0.5 text-sm">
          <PathText path={path} /> <span className="text-warn">{reason}</span>
        </p>
      )}
    </ShortList>
  );
}

/** The later work that an undo or a redo of the rest went around. */
export function Kept({ conflicts = [] }: { conflicts: Conflict[] | undefined }) {
  if (conflicts.length === 0) return null;
  return (
    <div className="border-t py-2.5">
      <p className="px-4 pb-0.5 text-xs font-medium text-muted">{t.reversal.kept}</p>
      <Conflicts label={t.reversal.kept} conflicts={conflicts} />
    </div>
  );
}
