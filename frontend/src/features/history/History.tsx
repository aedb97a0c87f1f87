import { History as Clock } from "lucide-react";
import { useCallback, useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Empty, Page, type TitleRef } from "@/ui/Page";
import { Pager, pageSize } from "@/ui/Pager";
import { Entry } from "./Entry";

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
      {page && <Pager offset={page.offset} shown={page.entries.length} more={page.more} onTurn={turnTo} />}
    </Page>
  );
}
