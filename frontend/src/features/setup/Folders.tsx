import { Folder, Plus } from "lucide-react";
import { use, useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { chooseWorkspace, grantFolder, revokeFolder } from "@/state/actions";
import { useSetup } from "@/state/store";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Note } from "@/ui/Note";
import { baseName, shortPath } from "@/ui/path";
import { HomeContext } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { useAction } from "@/ui/useAction";

/** The folders that Steward may read, and the usual ones that it may not yet. */
export function Folders() {
  const { folders, suggested, workspace, local_only } = useSetup();
  const home = use(HomeContext);
  // A folder that was just unticked stays in its place, so that a slip can be taken back.
  const [seen, setSeen] = useState<string[]>([]);
  const listed = [...new Set([...seen, ...suggested, ...folders])];
  const action = useAction();

  function tick(folder: string, granted: boolean) {
    setSeen(listed);
    action.run(() => (granted ? grantFolder(folder) : revokeFolder(folder)));
  }
  async function pick() {
    const folder = await host().PickFolder();
    if (folder) await grantFolder(folder);
  }

  return (
    <div className="space-y-3">
      <ul className="divide-y overflow-hidden rounded-xl border bg-raised">
        {listed.length === 0 && <li className="px-3.5 py-3 text-sm text-muted">{t.folders.empty}</li>}
        {listed.map((folder) => (
          <li key={folder} className="flex items-center pr-3.5 hover:bg-paper">
            <label className="flex min-w-0 flex-1 cursor-pointer items-center gap-3 px-3.5 py-2.5 text-sm">
              <Checkbox
                checked={folders.includes(folder)}
                onCheckedChange={(on) => tick(folder, on === true)}
              />
              <Folder className="text-muted" />
              <span className="min-w-0 flex-1 font-medium wrap-anywhere">
                <Plain text={baseName(folder)} />
                <span className="block text-xs font-normal text-muted">
                  <Plain text={shortPath(folder, home)} />
                </span>
              </span>
            </label>
            {local_only?.some(({ path }) => path === folder) && (
              <span className="mr-1.5 flex">
                <Badge tone="good">{t.folders.localOnly.title}</Badge>
              </span>
            )}
            {folder === workspace && <Badge tone="accent">{t.folders.workspace}</Badge>}
            {folder !== workspace && folders.includes(folder) && (
              <Button look="ghost" size="small" onClick={() => action.run(() => chooseWorkspace(folder))}>
                {t.folders.makeWorkspace}
              </Button>
            )}
          </li>
        ))}
      </ul>
      <Button icon={Plus} onClick={() => action.busy || action.run(pick)}>
        {t.folders.add}
      </Button>
      <Note tone="bad" text={action.error} />
      <p className="text-xs text-muted wrap-anywhere">
        {t.folders.workspaceHint(reveal(shortPath(workspace, home)))}
      </p>
    </div>
  );
}
