import clsx from "clsx";
import { ExternalLink, FolderOpen } from "lucide-react";
import { useState } from "react";
import { host, type Effect } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { EffectIcon, EffectText } from "@/ui/EffectText";
import { baseName } from "@/ui/path";
import { PathText } from "@/ui/PathText";
import { reveal } from "@/ui/reveal";
import { VirtualList } from "@/ui/VirtualList";

const shownAtFirst = 5;

export function Changes({ changes, undone }: { changes: Effect[]; undone: boolean }) {
  const [all, setAll] = useState(false);
  if (changes.length === 0) return null;
  return (
    <div className="border-t py-1.5">
      {all ? (
        <VirtualList label={t.receipt.changes} items={changes} rowHeight={52} className="max-h-80">
          {(change) => <Change change={change} undone={undone} />}
        </VirtualList>
      ) : (
        <ul aria-label={t.receipt.changes}>
          {changes.slice(0, shownAtFirst).map((change, index) => (
            <li key={index}>
              <Change change={change} undone={undone} />
            </li>
          ))}
        </ul>
      )}
      {changes.length > shownAtFirst && (
        <Button look="ghost" size="small" className="ml-2" onClick={() => setAll(!all)}>
          {all ? t.common.showFewer : t.common.showAll(changes.length)}
        </Button>
      )}
    </div>
  );
}

function Change({ change, undone }: { change: Effect; undone: boolean }) {
  const { kind, path, to, from } = change;
  const origin = to ? path : from;
  const present = undone || kind === "trash" ? undefined : (to ?? path);
  const name = reveal(baseName(present ?? ""));
  return (
    <div className="flex gap-2.5 py-1.5 pr-3 pl-4 text-sm">
      <span className="w-18 shrink-0 text-muted">{t.effects.done[kind]}</span>
      <EffectIcon effect={change} />
      <div className={clsx("min-w-0 flex-1", undone && kind !== "notify" && "text-muted line-through")}>
        <EffectText effect={change} />
        {origin && (
          <p className="text-xs/5 text-muted">
            {to ? t.effects.from : t.effects.copyOf} <PathText path={origin} />
          </p>
        )}
      </div>
      {present && (
        <div className="-my-1 flex">
          <IconButton
            icon={ExternalLink}
            label={t.common.openNamed(name)}
            onClick={() => attempt(host().OpenPath(present))}
          />
          <IconButton
            icon={FolderOpen}
            label={t.common.showNamed(name)}
            onClick={() => attempt(host().ShowInFolder(present))}
          />
        </div>
      )}
    </div>
  );
}
