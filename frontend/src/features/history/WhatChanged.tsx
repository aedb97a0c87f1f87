import type { Effect } from "@/bridge";
import { t } from "@/i18n";
import { formatNamed } from "@/i18n/format";
import { useCompared } from "@/state/useCompared";
import { Comparison } from "@/ui/Comparison";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { baseName } from "@/ui/path";
import { reveal } from "@/ui/reveal";

/** An edit, as its card showed it. History has no side panel, so this is a dialog. */
export function WhatChanged({
  task,
  change,
  onClose,
}: {
  task: string;
  change: Effect;
  onClose: () => void;
}) {
  const { value, error } = useCompared(task, change);
  const title = formatNamed(t.panel.diff, reveal(baseName(change.path ?? "")));
  return (
    <Dialog title={title} onClose={onClose} className="max-w-4xl">
      <Note tone="bad" text={error} className="m-3" />
      <div className="-mt-px flex h-[60vh] min-h-0 flex-col">{value && <Comparison {...value} />}</div>
    </Dialog>
  );
}
