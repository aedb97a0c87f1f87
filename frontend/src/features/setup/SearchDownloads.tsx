import { Trash2 } from "lucide-react";
import { useState } from "react";
import { host, type SearchDownload, type SearchSetup } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { attempt } from "@/state/store";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { ProgressBar } from "@/ui/ProgressBar";
import { useAction } from "@/ui/useAction";
import { Group, Row, Rows } from "./Group";

/** What stands between the chosen models and their use, whoever began their download. */
export function SearchProgress({ setup: { ready, downloading, problem } }: { setup: SearchSetup }) {
  const getting = useAction();
  if (downloading) {
    const { done, total } = downloading;
    return (
      <div className="space-y-2">
        <ProgressBar label={t.local.progress} progress={downloading} />
        <div className="flex items-center justify-between gap-2">
          <p className="text-muted">
            {total ? t.searchModels.progress(formatSize(done), formatSize(total)) : t.local.finding}
          </p>
          <Button size="small" onClick={() => attempt(host().CancelSearchDownload())}>
            {t.common.cancel}
          </Button>
        </div>
      </div>
    );
  }
  const failure = problem ?? getting.error;
  if (ready) return <Note tone="bad" text={failure} />;
  return (
    <Note
      tone={failure ? "warn" : "info"}
      text={failure ?? t.searchModels.missing}
      action={
        <Button size="small" busy={getting.busy} onClick={() => getting.run(() => host().GetSearchModels())}>
          {t.searchModels.get}
        </Button>
      }
    />
  );
}

export function SearchDownloads({ setup: { downloads, folder } }: { setup: SearchSetup }) {
  if (downloads.length === 0) return null;
  return (
    <Group title={t.searchModels.downloads} lead={t.searchModels.downloadsLead(folder)}>
      <Rows>
        {downloads.map((download) => (
          <DownloadRow key={download.name} download={download} />
        ))}
      </Rows>
    </Group>
  );
}

function DownloadRow({ download: { name, bytes, whole, in_use } }: { download: SearchDownload }) {
  const [asking, setAsking] = useState(false);
  const removal = useAction();
  const remove = () => removal.run(() => host().RemoveSearchDownload(name));
  const detail = (
    <>
      {whole ? formatSize(bytes) : t.searchModels.unfinished(formatSize(bytes))}
      <Note tone="bad" text={removal.error} />
    </>
  );
  return (
    <Row title={<Plain text={name} />} detail={detail}>
      {asking && !in_use && (
        <Button size="small" look="danger" busy={removal.busy} onClick={remove}>
          {t.local.confirmRemove}
        </Button>
      )}
      {in_use ? (
        <Badge tone="good">{t.local.inUse}</Badge>
      ) : (
        <IconButton
          icon={Trash2}
          label={t.local.remove(name)}
          aria-expanded={asking}
          onClick={() => setAsking(!asking)}
        />
      )}
    </Row>
  );
}
