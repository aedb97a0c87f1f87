import clsx from "clsx";
import { ChevronDown } from "lucide-react";
import { use, useMemo, useState, type ReactNode } from "react";
import type { Effect, Preview } from "@/bridge";
import { t } from "@/i18n";
import { formatSize } from "@/i18n/format";
import { Checkbox } from "@/ui/Checkbox";
import { parseDiff, type Diff, type DiffLine } from "@/ui/diff";
import { DiffRow } from "@/ui/DiffRow";
import { baseName } from "@/ui/path";
import { HomeContext } from "@/ui/PathText";
import { PreviewView } from "@/ui/preview";
import { reveal } from "@/ui/reveal";
import { sendInBrief } from "@/ui/send";
import { entryName } from "@/ui/verbs";
import { VirtualList } from "@/ui/VirtualList";
import { BranchRow, Columns } from "./BranchRow";
import { CommandRow } from "./CommandRow";
import { MoreBelow } from "./MoreBelow";
import { SendRow } from "./SendRow";
import { arrange, tickOf, toggle, type Branch } from "./tree";

/** With more diffs than this, they start folded so that the tree can be seen whole. */
const maxOpenDiffs = 3;

/** A preview, as an item of the list. */
interface Shown {
  name: string;
  preview: Preview;
}

interface Props {
  effects: Effect[];
  skipped: ReadonlySet<number>;
  onSkip: (skipped: Set<number>) => void;
}

/** A card's effects as one scrolling list: the tree, with each preview and diff below its file. */
export function Rows({ effects, skipped, onSkip }: Props) {
  const home = use(HomeContext);
  const branches = useMemo(() => arrange(effects, home), [effects, home]);
  const diffs = useMemo(() => readDiffs(branches, effects), [branches, effects]);
  const previews = useMemo(() => findPreviews(branches, effects), [branches, effects]);
  // One preview fills most of the list, so a second would open out of sight.
  const [previewed, setPreviewed] = useState(() => [...previews.keys()][0]);
  const [open, setOpen] = useState(() => {
    const plain = [...diffs.keys()].filter((branch) => !previews.has(branch));
    return plain.length <= maxOpenDiffs ? plain : [];
  });
  const items = useMemo(
    () =>
      branches.flatMap((branch): (Branch | Shown | DiffLine)[] => {
        const shown = branch === previewed && previews.get(branch);
        return [
          branch,
          ...(shown ? [shown] : []),
          ...((open.includes(branch) && diffs.get(branch)?.lines) || []),
        ];
      }),
    [branches, previews, previewed, diffs, open],
  );

  const tickable = effects.length > 1;
  const showBefore = effects.some(({ to, from }) => to ?? from);
  const runs = effects.some(({ command, send }) => command ?? send);
  const tick = (target: Pick<Branch, "covers" | "needs">, label: string) => (
    <Checkbox
      aria-label={label}
      checked={tickOf(target, skipped)}
      onCheckedChange={() => onSkip(toggle(target, skipped))}
    />
  );

  function row(branch: Branch) {
    const effect = branch.index === undefined ? undefined : effects[branch.index];
    const name = reveal(
      branch.name ||
        (effect?.entry && entryName(effect.entry)) ||
        (effect?.reminder ?? effect?.notification)?.message ||
        effect?.command?.text ||
        (effect?.send && sendInBrief(effect.send)) ||
        "",
    );
    const common = {
      tick: tickable && tick(branch, (effect ? t.card.include : t.card.includeFolder)(name)),
      skipped: tickOf(branch, skipped) === false,
    };
    if (effect?.command)
      return <CommandRow command={effect.command} warnings={effect.warnings} {...common} />;
    if (effect?.send) return <SendRow send={effect.send} warnings={effect.warnings} {...common} />;
    const [shown, diff] = [previews.get(branch), diffs.get(branch)];
    const [isOpen, isPreviewed] = [open.includes(branch), branch === previewed];
    const fold = () => setOpen(isOpen ? open.filter((other) => other !== branch) : [...open, branch]);
    const extra = (shown ?? diff) && (
      <>
        {!diff && <span className="shrink-0 text-xs/5 text-muted">{formatSize(effect?.size ?? 0)}</span>}
        {diff && (
          <Fold label={t.card.diff(name)} open={isOpen} onClick={fold}>
            <span className="text-good">+{diff.added}</span>
            <span className="text-bad">−{diff.removed}</span>
          </Fold>
        )}
        {shown && (
          <Fold
            label={t.preview.of(shown.name)}
            open={isPreviewed}
            onClick={() => setPreviewed(isPreviewed ? undefined : branch)}
          >
            <span className="text-accent">{t.preview.toggle}</span>
          </Fold>
        )}
      </>
    );
    return <BranchRow branch={branch} effect={effect} {...common} showBefore={showBefore} extra={extra} />;
  }

  return (
    <div className="@container flex min-h-20 flex-col border-y">
      {(tickable || showBefore) && (
        <Columns
          tick={tickable && tick({ covers: [...effects.keys()], needs: [] }, t.card.includeAll)}
          kind={t.card.change}
          before={showBefore ? <span className="@max-xl:hidden">{t.card.before}</span> : undefined}
          className="shrink-0 border-b bg-paper pr-6.5 text-xs/5! font-medium text-muted"
        >
          {showBefore && <span className="@max-xl:hidden">{t.card.after}</span>}
        </Columns>
      )}
      <VirtualList
        label={t.card.rows}
        items={items}
        rowHeight={28}
        end={runs && <MoreBelow />}
        className={clsx("overflow-y-scroll! py-1", previews.size > 0 ? "max-h-[48vh]" : "max-h-[36vh]")}
      >
        {(item) =>
          "depth" in item ? row(item) : "preview" in item ? <PreviewRow {...item} /> : <DiffRow line={item} />
        }
      </VirtualList>
    </div>
  );
}

function readDiffs(branches: Branch[], effects: Effect[]): Map<Branch, Diff> {
  const diffs = new Map<Branch, Diff>();
  for (const branch of branches) {
    const unified = branch.index !== undefined && effects[branch.index]?.diff;
    if (unified) diffs.set(branch, parseDiff(unified));
  }
  return diffs;
}

function findPreviews(branches: Branch[], effects: Effect[]): Map<Branch, Shown> {
  const previews = new Map<Branch, Shown>();
  for (const branch of branches) {
    const preview = branch.index !== undefined && effects[branch.index]?.preview;
    if (preview) previews.set(branch, { name: reveal(baseName(branch.name)), preview });
  }
  return previews;
}

/** It scrolls by itself, so that a long document does not push the rows below it out of sight. */
function PreviewRow({ name, preview }: Shown) {
  return (
    <div className="pt-1 pr-2 pb-2 pl-4">
      <PreviewView preview={preview} label={t.preview.of(name)} className="max-h-[36vh] rounded-lg border" />
    </div>
  );
}

function Fold(props: { label: string; open: boolean; onClick: () => void; children: ReactNode }) {
  const { label, open, onClick, children } = props;
  return (
    <button
      type="button"
      aria-label={label}
      aria-expanded={open}
      onClick={onClick}
      className="group flex h-5 shrink-0 items-center gap-1.5 rounded-md px-1 text-xs font-medium tabular-nums hover:bg-wash"
    >
      {children}
      <ChevronDown className="size-3.5 text-muted group-aria-expanded:rotate-180" />
    </button>
  );
}
