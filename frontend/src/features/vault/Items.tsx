import { ArchiveRestore, File, Folder, Trash2 } from "lucide-react";
import { useState } from "react";
import type { VaultItem } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment, formatSize, formatWait } from "@/i18n/format";
import { Button, IconButton } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { singleClick } from "@/ui/click";
import { baseName, folderOf } from "@/ui/path";
import { PathText } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { useNow } from "@/ui/useNow";
import { VirtualList } from "@/ui/VirtualList";

const columns = "grid grid-cols-[1rem_minmax(0,1fr)_8.5rem_7rem_6.25rem] items-center gap-x-3 pl-4";

interface Actions {
  onRestore: (items: VaultItem[]) => void;
  onPurge: (items: VaultItem[]) => void;
}

/** The items that the search found. Only these count as selected, so nothing hidden is ever acted on. */
export function Items({ items, busy, ...actions }: Actions & { items: VaultItem[]; busy: boolean }) {
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const now = useNow(60_000);
  const selected = items.filter(({ id }) => ticked.has(id));
  const all = selected.length > 0 && selected.length === items.length;

  function toggle(id: string) {
    const next = new Set(ticked);
    if (!next.delete(id)) next.add(id);
    setTicked(next);
  }

  return (
    <div className="flex min-h-28 flex-col overflow-hidden rounded-xl border bg-raised">
      <div className={`${columns} h-10 shrink-0 border-b bg-paper pr-3.5 text-xs font-medium text-muted`}>
        <Checkbox
          aria-label={t.vault.selectAll}
          checked={all || (selected.length > 0 && "indeterminate")}
          onCheckedChange={() => setTicked(new Set(all ? [] : items.map(({ id }) => id)))}
        />
        {selected.length > 0 ? (
          <div className="col-span-4 flex items-center gap-2 text-sm text-ink">
            <span className="flex-1">{t.vault.selected(selected.length)}</span>
            <Button size="small" icon={Trash2} onClick={() => actions.onPurge(selected)}>
              {t.vault.purge}
            </Button>
            <Button
              look="primary"
              size="small"
              icon={ArchiveRestore}
              busy={busy}
              onClick={() => actions.onRestore(selected)}
            >
              {t.vault.restore}
            </Button>
          </div>
        ) : (
          <>
            <span>{t.vault.columns.name}</span>
            <span>{t.vault.columns.reason}</span>
            <span>{t.vault.columns.size}</span>
          </>
        )}
      </div>
      {items.length === 0 ? (
        <p className="px-4 py-8 text-center text-sm text-muted">{t.vault.noMatch}</p>
      ) : (
        <VirtualList label={t.vault.items} items={items} rowHeight={56} className="overflow-y-scroll! py-1">
          {(item) => (
            <Row
              key={item.id}
              item={item}
              now={now}
              ticked={ticked.has(item.id)}
              onTick={() => toggle(item.id)}
              {...actions}
            />
          )}
        </VirtualList>
      )}
    </div>
  );
}

interface RowProps extends Actions {
  item: VaultItem;
  now: number;
  ticked: boolean;
  onTick: () => void;
}

function Row({ item, now, ticked, onTick, onRestore, onPurge }: RowProps) {
  const { folder, size, files, reason, at, expires } = item;
  const path = item.address ?? item.path;
  const Icon = folder ? Folder : File;
  const name = reveal(baseName(path));
  const left = Date.parse(expires) - now;
  return (
    <div className={`${columns} py-2 pr-1 text-sm ${ticked ? "bg-accent/8" : "hover:bg-wash/50"}`}>
      <Checkbox aria-label={t.vault.select(name)} checked={ticked} onCheckedChange={onTick} />
      <div className="flex items-center gap-2.5">
        <Icon className="text-muted" />
        <div className="min-w-0">
          <p className="font-medium whitespace-pre-wrap wrap-anywhere">
            <Plain text={baseName(path)} />
          </p>
          <p className="text-xs/5 text-muted">
            <PathText path={folderOf(path)} />
          </p>
        </div>
      </div>
      <p>
        {t.vault.reasons[reason]}
        <time dateTime={at} className="block text-xs/5 text-muted">
          {formatMoment(at)}
        </time>
      </p>
      <p>
        {formatSize(size)}
        {folder && <span className="text-muted"> · {t.effects.files(files)}</span>}
        <time
          dateTime={expires}
          title={formatMoment(expires)}
          className={`block text-xs/5 ${left < 86_400_000 ? "text-warn" : "text-muted"}`}
        >
          {left > 0 ? t.vault.expires(formatWait(left)) : t.vault.overdue}
        </time>
      </p>
      <div className="flex justify-end gap-0.5">
        <Button
          size="small"
          aria-label={t.vault.restoreNamed(name)}
          onClick={singleClick(() => onRestore([item]))}
        >
          {t.vault.restore}
        </Button>
        <IconButton
          icon={Trash2}
          label={t.vault.purgeNamed(name)}
          onClick={singleClick(() => onPurge([item]))}
        />
      </div>
    </div>
  );
}
