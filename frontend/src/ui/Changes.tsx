import clsx from "clsx";
import { ExternalLink, FileDiff, FolderOpen } from "lucide-react";
import { useMemo } from "react";
import { host, type Effect } from "@/bridge";
import { t } from "@/i18n";
import { IconButton } from "./Button";
import { EffectIcon, EffectText } from "./EffectText";
import { Note } from "./Note";
import { baseName } from "./path";
import { PathText } from "./PathText";
import { reveal } from "./reveal";
import { ShortList } from "./ShortList";
import { useAction, type Action } from "./useAction";
import { did, isRename, remarksOn } from "./verbs";

interface Props {
  changes: Effect[];
  undone?: ReadonlySet<Effect>;
  /** With it, a file that was replaced offers to show what changed. */
  onCompare?: (change: Effect) => void;
}

/** Lists changes that have happened. Those that are undone are struck out. */
export function Changes({ changes, undone, onCompare }: Props) {
  const opening = useAction();
  // Many steps in the browser must not hide the files that they were for.
  const items = useMemo(() => changes.toSorted((a, b) => Number(!!a.send) - Number(!!b.send)), [changes]);
  if (changes.length === 0) return null;
  return (
    <div className="border-t py-1.5">
      <ShortList label={t.receipt.changes} items={items} rowHeight={52}>
        {(change) => (
          <Change
            change={change}
            undone={undone?.has(change) ?? false}
            run={opening.run}
            onCompare={onCompare}
          />
        )}
      </ShortList>
      <Note tone="bad" text={opening.error} className="mx-4 my-1.5" />
    </div>
  );
}

interface ChangeProps extends Pick<Props, "onCompare"> {
  change: Effect;
  undone: boolean;
  run: Action["run"];
}

function Change({ change, undone, run, onCompare }: ChangeProps) {
  const { kind, path, to, from, folder, retouched } = change;
  const origin = to ? path : from;
  const present = undone || kind === "trash" ? undefined : (change.address ?? to ?? path);
  const name = reveal(baseName(to ?? path ?? ""));
  const remarks = remarksOn(change);
  return (
    <div className="relative flex gap-2.5 py-1.5 pr-3 pl-4 text-sm">
      {undone && <span className="sr-only">{t.reversal.rowUndone} </span>}
      <span className="w-18 shrink-0 text-muted">{did(change)}</span>
      <EffectIcon effect={change} />
      <div className={clsx("min-w-0 flex-1", undone && "text-muted line-through")}>
        <EffectText effect={change} />
        {origin && (
          <p className="text-xs/5 text-muted">
            {to ? t.effects.from : t.effects.copyOf}{" "}
            <PathText path={isRename(change) ? baseName(origin) : origin} />
          </p>
        )}
        {remarks.length > 0 && <p className="text-xs/5 text-muted">{remarks.join(" · ")}</p>}
      </div>
      {onCompare && kind === "replace" && !folder && !retouched && (
        <IconButton
          icon={FileDiff}
          label={t.panel.viewDiff(name)}
          className="-my-1 -mr-2.5 last:mr-0"
          onClick={() => onCompare(change)}
        />
      )}
      {present && (
        <div className="-my-1 flex">
          <IconButton
            icon={ExternalLink}
            label={t.common.openNamed(name)}
            onClick={() => run(() => host().OpenPath(present))}
          />
          <IconButton
            icon={FolderOpen}
            label={t.common.showNamed(name)}
            onClick={() => run(() => host().ShowInFolder(present))}
          />
        </div>
      )}
    </div>
  );
}
