import { use, useCallback } from "react";
import { host, type TaskFinished } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { showTab } from "@/state/panel";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { folderOf, shortPath } from "@/ui/path";
import { HomeContext } from "@/ui/PathText";
import { FileCard } from "./FileCard";

const mostCards = 4;

/** The files that a task wrote, as cards that follow them through later moves and undos. */
export function Produced({ finished: { task, receipt } }: { finished: TaskFinished }) {
  const wrote = receipt.changes.some(({ kind, folder }) => !folder && ["create", "replace"].includes(kind));
  return wrote && <Cards task={task} />;
}

function Cards({ task }: { task: string }) {
  const { value: files = [] } = useFetched(useCallback(() => host().Produced(task, mostCards + 1), [task]));
  const home = use(HomeContext);
  if (files.length === 0) return null;
  return (
    <div className="space-y-1.5">
      <ul
        aria-label={t.panel.produced}
        className="grid grid-cols-[repeat(auto-fill,minmax(17rem,1fr))] gap-2"
      >
        {files.slice(0, mostCards).map((file) => (
          <li key={file.path} className="grid grid-cols-1">
            <FileCard
              file={file}
              detail={`${formatSize(file.size)} · ${shortPath(folderOf(file.now), home)}`}
            />
          </li>
        ))}
      </ul>
      {files.length > mostCards && (
        <Button look="ghost" size="small" className="-ml-2" onClick={() => showTab("changes")}>
          {t.panel.allChanges}
        </Button>
      )}
    </div>
  );
}
