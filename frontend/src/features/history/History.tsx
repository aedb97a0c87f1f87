import { ChevronLeft, ChevronRight, History as Clock } from "lucide-react";
import { useCallback, useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Empty, Page, type TitleRef } from "@/ui/Page";
import { Entry } from "./Entry";

const pageSize = 20;

/** Every task that changed something, the latest first. */
export function History({ titleRef }: { titleRef: TitleRef }) {
  const [wanted, setWanted] = useState(0);
  const { value: page, error } = useFetched(
    useCallback(async () => ({ ...(await host().History(wanted, pageSize)), offset: wanted }), [wanted]),
  );
  const turnTo = (offset: number) => {
    setWanted(offset);
    titleRef.current?.focus();
  };

  return (
    <Page titleRef={titleRef} words={t.history} error={error} onRetry={revise}>
      {page?.entries.length === 0 && (
        <Empty icon={Clock} title={t.history.empty}>
          {t.history.emptyHint}
        </Empty>
      )}
      {page?.entries.map((entry) => (
        <Entry key={entry.task} entry={entry} />
      ))}
      {page && (page.more || page.offset > 0) && (
        <div className="flex items-center justify-between">
          <Button
            icon={ChevronLeft}
            disabled={page.offset === 0}
            onClick={() => turnTo(page.offset - pageSize)}
          >
            {t.history.newer}
          </Button>
          <p className="text-sm text-muted">
            {t.history.range(page.offset + 1, page.offset + page.entries.length)}
          </p>
          <Button disabled={!page.more} onClick={() => turnTo(page.offset + pageSize)}>
            {t.history.older}
            <ChevronRight />
          </Button>
        </div>
      )}
    </Page>
  );
}
