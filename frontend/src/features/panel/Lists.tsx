import { BookOpenText, FileDiff, ListChecks, X } from "lucide-react";
import { Tabs } from "radix-ui";
import { useCallback } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { formatNumber } from "@/i18n/format";
import { closePanel, showTab, usePanel, type PanelTab } from "@/state/panel";
import { liveTask, useStore, type Store } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { IconButton } from "@/ui/Button";
import { Empty } from "@/ui/Page";
import { Sources } from "./Sources";
import { Failure } from "./Status";
import { useVisit } from "./useVisit";
import { Changed, Planned } from "./Work";

const tabs: PanelTab[] = ["plan", "changes", "sources"];
const icons = { plan: ListChecks, changes: FileDiff, sources: BookOpenText };

/** Selects the number of the live task's latest event that may have added to the lists. */
function progress(store: Store): number {
  const { plan, steps = [] } = liveTask(store) ?? {};
  return Math.max(plan?.seq ?? 0, ...steps.map((step) => (step.kind === "call" && step.finished?.seq) || 0));
}

/** The three tabs. While an exhibit hides them, they keep their place. */
export function Lists({ conversation, hidden }: { conversation: string; hidden: boolean }) {
  const fetch = useCallback(() => host().Overview(conversation), [conversation]);
  const { value, error } = useFetched(fetch, useStore(progress));
  const { work = [], read = [] } = value ?? {};
  const planned = work.filter(({ steps }) => steps);
  const changed = work.filter(({ changes }) => changes);
  const busy = useStore((store) => liveTask(store) !== undefined);

  const counts = {
    plan: planned[0]?.steps?.length ?? 0,
    changes: changed.reduce((sum, { changes = [] }) => sum + changes.length, 0),
    sources: read.length,
  };
  const lists = {
    plan: planned.map((work) => <Planned key={work.task} work={work} />),
    changes: changed.map((work) => <Changed key={work.task} work={work} busy={busy} />),
    sources: <Sources files={read} />,
  };
  const tab = usePanel((panel) => panel.tab) ?? tabs.find((tab) => counts[tab] > 0) ?? "plan";
  const root = useVisit<HTMLDivElement>();

  return (
    <Tabs.Root
      ref={root}
      tabIndex={-1}
      hidden={hidden}
      value={tab}
      onValueChange={(tab) => showTab(tab as PanelTab)}
      className="flex min-h-0 flex-1 flex-col outline-none"
    >
      <div className="flex h-12 shrink-0 items-center gap-2 px-3">
        <Tabs.List aria-label={t.panel.label} className="flex flex-1 gap-0.5">
          {tabs.map((tab) => (
            <Tabs.Trigger
              key={tab}
              value={tab}
              className="flex h-7 items-center gap-1.5 rounded-md px-2.5 text-sm font-medium text-muted transition hover:text-ink aria-selected:bg-wash aria-selected:text-ink"
            >
              {t.panel.tabs[tab]}
              {counts[tab] > 0 && (
                <span className="text-xs font-normal text-muted tabular-nums">
                  {formatNumber(counts[tab])}
                </span>
              )}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <IconButton icon={X} label={t.panel.close} onClick={closePanel} />
      </div>
      <Failure text={error} />
      <Tabs.Content
        key={tab}
        value={tab}
        className="relative min-h-0 flex-1 space-y-2.5 overflow-y-auto px-3 pt-1 pb-3 -outline-offset-2"
      >
        {counts[tab] > 0 && lists[tab]}
        {counts[tab] === 0 && value && (
          <div className="px-6 pt-12">
            <Empty icon={icons[tab]} title={t.panel.empty[tab]}>
              {t.panel.emptyHint[tab]}
            </Empty>
          </div>
        )}
      </Tabs.Content>
    </Tabs.Root>
  );
}
