import { Archive, ArchiveRestore, FolderOpen } from "lucide-react";
import { use, useEffect, useState, type ReactNode } from "react";
import { host, type Backup, type Data } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { attempt } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { baseName, shortPath } from "@/ui/path";
import { HomeContext, PathText } from "@/ui/PathText";
import { useAction } from "@/ui/useAction";
import { Transfer } from "./Transfer";

/** Backup and restore, and where the data is. */
export function DataPage() {
  const [data, setData] = useState<Data>();
  useEffect(() => attempt(host().Data().then(setData)), []);
  return (
    <div className="space-y-6">
      <Part title={t.data.backupTitle} lead={t.data.backupLead}>
        <Backups />
      </Part>
      {data && (
        <Part title={t.data.folderTitle}>
          <Places paths={[data.folder]} />
        </Part>
      )}
      {data && data.set_aside.length > 0 && (
        <Part title={t.data.asideTitle} lead={t.data.asideLead}>
          <Places paths={data.set_aside} />
        </Part>
      )}
    </div>
  );
}

function Backups() {
  const home = use(HomeContext);
  const action = useAction();
  const [running, setRunning] = useState<string>();
  const [made, setMade] = useState<Backup | null>(null);
  const [chosen, setChosen] = useState("");

  function run(work: () => Promise<void>) {
    if (action.busy) return;
    setMade(null);
    action.run(() => work().finally(() => setRunning(undefined)));
  }
  async function backUp() {
    const path = await host().PickNewBackup();
    if (!path) return;
    setRunning(t.data.backingUp);
    setMade(await host().BackUp(path));
  }
  async function choose() {
    setChosen(await host().PickBackup());
  }
  async function restore() {
    setChosen("");
    setRunning(t.data.restoring);
    if (await host().Restore(chosen)) location.reload();
  }

  return (
    <>
      <div className="flex gap-2">
        <Button icon={Archive} onClick={() => run(backUp)}>
          {t.data.backUp}
        </Button>
        <Button icon={ArchiveRestore} onClick={() => run(choose)}>
          {t.data.restore}
        </Button>
      </div>
      <Note tone="bad" text={action.error} />
      {made && (
        <Note tone="good" text={t.data.backedUp(shortPath(made.path, home), formatSize(made.bytes))} />
      )}
      <Note tone="warn" text={made?.notes?.join(" ")} />
      {chosen && <Confirmation path={chosen} onConfirm={() => run(restore)} onClose={() => setChosen("")} />}
      {running && <Transfer title={running} />}
    </>
  );
}

function Confirmation({
  path,
  onConfirm,
  onClose,
}: {
  path: string;
  onConfirm: () => void;
  onClose: () => void;
}) {
  return (
    <Dialog title={t.data.confirmTitle} onClose={onClose} className="max-w-md">
      <div className="space-y-3 p-5 text-sm">
        <p className="rounded-lg bg-wash px-3 py-2">
          <PathText path={path} />
        </p>
        <p>{t.data.confirmLead}</p>
        <p className="text-muted">{t.data.confirmTrust}</p>
        <div className="flex justify-end gap-2 pt-1">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" onClick={singleClick(onConfirm)}>
            {t.data.confirm}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

function Part({ title, lead, children }: { title: string; lead?: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="space-y-2.5">
      <div>
        <h3 className="text-sm font-medium">{title}</h3>
        {lead && <p className="text-sm text-muted">{lead}</p>}
      </div>
      {children}
    </section>
  );
}

function Places({ paths }: { paths: string[] }) {
  return (
    <ul className="divide-y overflow-hidden rounded-xl border bg-raised">
      {paths.map((path) => (
        <li key={path} className="flex items-center justify-between gap-3 py-1.5 pr-2 pl-3.5 text-sm">
          <PathText path={path} />
          <IconButton
            icon={FolderOpen}
            label={t.common.showNamed(baseName(path))}
            onClick={() => attempt(host().ShowInFolder(path))}
          />
        </li>
      ))}
    </ul>
  );
}
