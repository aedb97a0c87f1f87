import { Archive, ArchiveRestore, FolderOpen } from "lucide-react";
import { use, useState } from "react";
import { host, type Backup } from "@/bridge";
import { t } from "@/i18n";
import { formatParagraph, formatSize } from "@/i18n/format";
import { attempt } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button, IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { baseName, shortPath } from "@/ui/path";
import { HomeContext, PathText } from "@/ui/PathText";
import { useAction } from "@/ui/useAction";
import { Confirmation } from "./Confirmation";
import { Group } from "./Group";
import { Relocation } from "./Relocation";
import { Transfer } from "./Transfer";

const fetchData = () => host().Data();

/** Backup and restore, and where the data is. */
export function DataPage() {
  const { value: data, error } = useFetched(fetchData);
  return (
    <div className="space-y-6">
      <Group title={t.data.backupTitle} lead={t.data.backupLead}>
        <Backups />
      </Group>
      <Note tone="bad" text={error} />
      {data && (
        <Group title={t.data.folderTitle} lead={t.data.folderLead}>
          <Places paths={[data.folder]} />
          <Relocation data={data} />
        </Group>
      )}
      {data && data.set_aside.length > 0 && (
        <Group title={t.data.asideTitle} lead={t.data.asideLead}>
          <Places paths={data.set_aside} />
        </Group>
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
      <Note tone="warn" text={formatParagraph(made?.notes)} />
      {chosen && (
        <Confirmation
          words={t.data.restoreQuestion}
          path={chosen}
          onConfirm={() => run(restore)}
          onClose={() => setChosen("")}
        />
      )}
      {running && <Transfer title={running} />}
    </>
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
