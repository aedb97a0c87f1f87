import { Flag, RefreshCw } from "lucide-react";
import type { TaskStarted } from "@/bridge";
import { t } from "@/i18n";
import { reviseTask } from "@/state/branches";
import { showDialog } from "@/state/dialog";
import { showNotice } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { useAction } from "@/ui/useAction";
import { useLocked } from "./outline";

/** What can be done with a task that has ended. */
export function Actions({ started }: { started: TaskStarted }) {
  const { conversation, task, replay, routine } = started;
  const locked = useLocked();
  const retrying = useAction();
  return (
    <>
      {!replay && !routine && (
        <IconButton
          icon={RefreshCw}
          label={t.branches.retry}
          disabled={locked}
          className="disabled:opacity-40"
          onClick={() => retrying.busy || retrying.run(() => reviseTask(started).catch(showNotice))}
        />
      )}
      <IconButton
        icon={Flag}
        label={t.checkpoints.add}
        onClick={() => showDialog({ kind: "checkpoints", conversation, task })}
      />
    </>
  );
}
