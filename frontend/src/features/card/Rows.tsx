import { ChevronDown } from "lucide-react";
import { use, useMemo, useState } from "react";
import type { Effect } from "@/bridge";
import { t } from "@/i18n";
import { Checkbox } from "@/ui/Checkbox";
import { parseDiff, type Diff, type DiffLine } from "@/ui/diff";
import { DiffRow } from "@/ui/DiffRow";
import { HomeContext } from "@/ui/PathText";
import { reveal } from "@/ui/reveal";
import { VirtualList } from "@/ui/VirtualList";
import { BranchRow, Columns } from "./BranchRow";
import { arrange, tickOf, toggle, type Branch } from "./tree";

/** With more diffs than this, they start folded so that the tree can be seen whole. */
const maxOpenDiffs = 3;

interface Props {
  effects: Effect[];
  skipped: ReadonlySet<number>;
  onSkip: (skipped: Set<number>) => void;
}

/** A card's effects as one scrolling list: the tree, with each diff below its file. */
export function Rows({ effects, skipped, onSkip }: Props) {
  const home = use(HomeContext);
  const branches = useMemo(() => arrange(effects, home), [effects, home]);
  const diffs = useMemo(() => readDiffs(branches, effects), [branches, effects]);
  const [open, setOpen] = useState(() => (diffs.size <= maxOpenDiffs ? [...diffs.keys()] : []));
  const items = useMemo(
    () =>
      branches.flatMap((branch): (Branch | DiffLine)[] => [
        branch,
        ...((open.includes(branch) && diffs.get(branch)?.lines) || []),
      ]),
    [branches, diffs, open],
  );

  const tickable = effects.length > 1;
  const showBefore = effects.some(({ to, from }) => to ?? from);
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
      branch.name || (effect?.reminder ?? effect?.notification)?.message || effect?.command?.text || "",
    );
    const diff = diffs.get(branch);
    const isOpen = open.includes(branch);
    const fold = () => setOpen(isOpen ? open.filter((other) => other !== branch) : [...open, branch]);
    return (
      <BranchRow
        branch={branch}
        effect={effect}
        tick={tickable && tick(branch, (effect ? t.card.include : t.card.includeFolder)(name))}
        skipped={tickOf(branch, skipped) === false}
        showBefore={showBefore}
        extra={diff && <DiffToggle name={name} diff={diff} open={isOpen} onClick={fold} />}
      />
    );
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
        className="max-h-[36vh] overflow-y-scroll! py-1"
      >
        {(item) => ("depth" in item ? row(item) : <DiffRow line={item} />)}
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

function DiffToggle(props: { name: string; diff: Diff; open: boolean; onClick: () => void }) {
  const { name, diff, open, onClick } = props;
  return (
    <button
      type="button"
      aria-label={t.card.diff(name)}
      aria-expanded={open}
      onClick={onClick}
      className="group flex h-5 shrink-0 items-center gap-1.5 rounded-md px-1 text-xs font-medium tabular-nums hover:bg-wash"
    >
      <span className="text-good">+{diff.added}</span>
      <span className="text-bad">−{diff.removed}</span>
      <ChevronDown className="size-3.5 text-muted group-aria-expanded:rotate-180" />
    </button>
  );
}
