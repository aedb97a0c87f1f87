import { ListChecks, Pause, Play, Plus, RefreshCw, Sparkles, Trash2, X } from "lucide-react";
import { useState } from "react";
import { host, type Collection, type CollectionSource } from "@/bridge";
import { t } from "@/i18n";
import { formatNumber, formatSize } from "@/i18n/format";
import { revise } from "@/state/store";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { PathText } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { ProgressBar } from "@/ui/ProgressBar";
import { reveal } from "@/ui/reveal";
import { ShortList } from "@/ui/ShortList";
import { useAction } from "@/ui/useAction";
import { Extras } from "./Extras";
import { Files } from "./Files";
import { isPath, sourceIcons } from "./sources";

type Open = "files" | "unreadable" | "extras" | "delete" | CollectionSource;

export function CollectionCard({ collection, onAdd }: { collection: Collection; onAdd: () => void }) {
  const { name, sources, paused, unreadable, problem } = collection;
  const [open, setOpen] = useState<Open>();
  const close = () => setOpen(undefined);
  const action = useAction();
  const act = (work: () => Promise<void>) => () => action.run(() => work().finally(revise));
  const own = sources.length > 0;
  return (
    <li aria-label={name} className="space-y-3 rounded-xl border bg-raised p-4 text-sm">
      <div className="flex items-start gap-1">
        <div className="min-w-0 flex-1">
          <div className="flex items-center gap-2">
            <h2 className="text-base font-medium wrap-anywhere">
              <Plain text={name} />
            </h2>
            <Standing collection={collection} />
          </div>
          <p className="text-muted">{t.knowledge.tally(collection)}</p>
        </div>
        {own && (
          <>
            <IconButton
              icon={paused ? Play : Pause}
              label={paused ? t.knowledge.resume : t.knowledge.pause}
              onClick={act(() => host().PauseCollection(name, !paused))}
            />
            <IconButton
              icon={RefreshCw}
              label={t.knowledge.rescan}
              onClick={act(() => host().RescanCollection(name))}
            />
            <IconButton icon={Trash2} label={t.knowledge.delete} onClick={() => setOpen("delete")} />
          </>
        )}
      </div>
      <Work collection={collection} />
      <Note tone="info" text={collection.left_out} />
      <Note tone="warn" text={problem} />
      <Note tone="bad" text={action.error} />
      {own && (
        <ShortList label={t.knowledge.sources} items={sources} rowHeight={28}>
          {(source) => <SourceRow source={source} onRemove={() => setOpen(source)} />}
        </ShortList>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Button size="small" icon={ListChecks} onClick={() => setOpen("files")}>
          {t.knowledge.files}
        </Button>
        <Button size="small" icon={Plus} onClick={onAdd}>
          {t.knowledge.addHere}
        </Button>
        {own && (
          <Button size="small" icon={Sparkles} onClick={() => setOpen("extras")}>
            {t.knowledge.extras.open(Object.values(collection.extras).filter((on) => on === true).length)}
          </Button>
        )}
        {unreadable > 0 && (
          <Button
            look="ghost"
            size="small"
            className="ml-auto text-warn"
            onClick={() => setOpen("unreadable")}
          >
            {t.knowledge.unreadable(unreadable)}
          </Button>
        )}
      </div>
      {(open === "files" || open === "unreadable") && (
        <Files collection={collection} troubled={open === "unreadable"} onClose={close} />
      )}
      {open === "extras" && <Extras collection={collection} onClose={close} />}
      {open === "delete" && (
        <Removal
          title={t.knowledge.deleteTitle(reveal(name))}
          sources={sources}
          onClose={close}
          remove={() => host().DeleteCollection(name)}
        />
      )}
      {typeof open === "object" && (
        <Removal
          title={t.knowledge.removeTitle}
          sources={[open]}
          onClose={close}
          remove={() => host().RemoveFromCollection(name, open.address)}
        />
      )}
    </li>
  );
}

function Standing({ collection }: { collection: Collection }) {
  const { paused, activity, problem, files, waiting, passages, embedded, sources } = collection;
  const { standings } = t.knowledge;
  if (sources.length === 0) return <Badge>{standings.shared}</Badge>;
  if (paused) return <Badge tone="warn">{standings.paused}</Badge>;
  if (activity !== "idle" || waiting > 0) return <Badge tone="accent">{standings.working}</Badge>;
  if (embedded < passages) return <Badge>{standings.keywords}</Badge>;
  // One that was just added has no files until it has been looked through.
  if (files === 0 || problem || sources.some((source) => source.problem)) return null;
  return <Badge tone="good">{standings.ready}</Badge>;
}

function Work({ collection: { activity, progress } }: { collection: Collection }) {
  if (activity === "idle") return null;
  const format = activity === "downloading" ? formatSize : formatNumber;
  const label = t.knowledge.activities[activity];
  return (
    <div className="space-y-1.5">
      <ProgressBar label={label} progress={progress} />
      <p className="flex justify-between gap-3 text-xs text-muted">
        {label}
        {progress.total > 0 && (
          <span className="tabular-nums">
            {t.knowledge.of(format(progress.done), format(progress.total))}
          </span>
        )}
      </p>
    </div>
  );
}

const nameOf = ({ kind, title, address }: CollectionSource) => (kind === "text" && title ? title : address);

function SourceRow({ source, onRemove }: { source: CollectionSource; onRemove?: () => void }) {
  const Icon = sourceIcons[source.kind];
  const name = nameOf(source);
  return (
    <div className="flex items-start gap-2">
      <Icon className="mt-1.5 text-muted" />
      <div className="min-w-0 flex-1 py-1 wrap-anywhere">
        {isPath(source.address) ? <PathText path={name} /> : <Plain text={name} />}
        {source.problem && (
          <p className="text-xs text-warn">
            <Plain text={source.problem} />
          </p>
        )}
      </div>
      {onRemove && <IconButton icon={X} label={t.knowledge.removeNamed(reveal(name))} onClick={onRemove} />}
    </div>
  );
}

interface RemovalProps {
  title: string;
  sources: CollectionSource[];
  onClose: () => void;
  remove: () => Promise<void>;
}

function Removal({ title, sources, onClose, remove }: RemovalProps) {
  const losesText = sources.some(({ kind }) => kind === "text");
  return (
    <Dialog title={title} onClose={onClose} className="max-w-md">
      <Confirm
        warning={losesText ? t.knowledge.losesText : t.knowledge.keepsFiles}
        label={t.knowledge.remove}
        onConfirm={() => remove().finally(revise).then(onClose)}
        onCancel={onClose}
      >
        <ShortList label={t.knowledge.sources} items={sources} rowHeight={28}>
          {(source) => <SourceRow source={source} />}
        </ShortList>
      </Confirm>
    </Dialog>
  );
}
