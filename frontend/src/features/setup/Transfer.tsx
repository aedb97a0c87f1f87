import { Progress as Bar } from "radix-ui";
import { useEffect, useState } from "react";
import { host, onProgress, type Progress } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";

const cancel = () => attempt(host().CancelTransfer());

/** A backup or restore that is running. Closing it cancels. */
export function Transfer({ title }: { title: string }) {
  const [progress, setProgress] = useState<Progress>();
  useEffect(() => onProgress(setProgress), []);
  const percent = progress?.total ? Math.min((100 * progress.done) / progress.total, 100) : null;
  return (
    <Dialog title={title} onClose={cancel} className="max-w-sm">
      <div className="space-y-3 p-5">
        <Bar.Root aria-label={title} value={percent} className="h-1.5 overflow-hidden rounded-full bg-wash">
          <Bar.Indicator
            className="h-full bg-accent transition-[width]"
            style={{ width: `${percent ?? 0}%` }}
          />
        </Bar.Root>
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
