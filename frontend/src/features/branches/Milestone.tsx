import { Flag } from "lucide-react";
import { use } from "react";
import type { TaskStarted } from "@/bridge";
import { t } from "@/i18n";
import { goBack } from "@/state/branches";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Plain } from "@/ui/Plain";
import { OutlineContext, useLocked } from "./outline";

/** The line across the thread where a task has a checkpoint. */
export function Milestone({ started, latest }: { started: TaskStarted; latest: boolean }) {
  const checkpoint = use(OutlineContext)?.checkpoints.find(({ task }) => task === started.task);
  const locked = useLocked();
  if (!checkpoint) return null;
  return (
    <div
      role="group"
      data-control="checkpoint"
      tabIndex={-1}
      aria-label={t.checkpoints.named(checkpoint.name)}
      className="flex h-7 rounded-md items-center gap-2 text-sm before:min-w-4 before:flex-1 before:border-t before:border-dashed before:border-edge after:min-w-4 after:flex-1 after:border-t after:border-dashed after:border-edge"
    >
      <Flag className="size-3.5 text-accent" />
      <span className="truncate font-medium">
        <Plain text={checkpoint.name} />
      </span>
      {!latest && (
        <Button look="ghost" size="small" disabled={locked} onClick={() => attempt(goBack(started))}>
          {t.checkpoints.returnHere}
        </Button>
      )}
    </div>
  );
}
