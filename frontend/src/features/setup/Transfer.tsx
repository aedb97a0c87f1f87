import { useEffect, useState } from "react";
import { host, onProgress, type Progress } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { ProgressBar } from "@/ui/ProgressBar";

const cancel = () => attempt(host().CancelTransfer());

/** A backup, restore or move that is running. Closing it cancels. */
export function Transfer({ title }: { title: string }) {
  const [progress, setProgress] = useState<Progress>();
  useEffect(() => onProgress(setProgress), []);
  return (
    <Dialog title={title} onClose={cancel} className="max-w-sm">
      <div className="space-y-3 p-5">
        <ProgressBar label={title} progress={progress} />
        <div className="flex items-center justify-between text-sm text-muted">
          <p>{progress && t.data.progress(formatSize(progress.done), formatSize(progress.total))}</p>
          <Button className="text-ink" onClick={cancel}>
            {t.common.cancel}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
