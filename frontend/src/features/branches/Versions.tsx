import { ChevronLeft, ChevronRight, type LucideIcon } from "lucide-react";
import { use } from "react";
import type { TaskStarted } from "@/bridge";
import { t } from "@/i18n";
import { showVersion } from "@/state/branches";
import { attempt } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { OutlineContext, useLocked } from "./outline";

/** Switches between the tasks that follow the same one: ‹ 2/3 ›. */
export function Versions({ started: { conversation, task } }: { started: TaskStarted }) {
  const versions = use(OutlineContext)?.versions.find((set) => set.includes(task));
  const locked = useLocked();
  if (!versions) return null;
  const index = versions.indexOf(task);
  // A button with nowhere to go is not disabled, since it may have the focus.
  const arrow = (control: "previous" | "next", icon: LucideIcon, other?: string) => (
    <IconButton
      data-control={control}
      icon={icon}
      label={t.branches[control]}
      aria-disabled={!other || locked}
      className="w-6! aria-disabled:pointer-events-none aria-disabled:opacity-40"
      onClick={() => other && !locked && attempt(showVersion(conversation, { task: other, control }))}
    />
  );
  return (
    <div
      role="group"
      aria-label={t.branches.version(index + 1, versions.length)}
      title={locked ? t.branches.locked : t.branches.filesStay}
      className="flex items-center justify-end text-xs text-muted tabular-nums"
    >
      {arrow("previous", ChevronLeft, versions[index - 1])}
      {`${index + 1}/${versions.length}`}
      {arrow("next", ChevronRight, versions[index + 1])}
    </div>
  );
}
