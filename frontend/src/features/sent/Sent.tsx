import { Send } from "lucide-react";
import { useCallback, useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Note } from "@/ui/Note";
import { Empty, Page, type TitleRef } from "@/ui/Page";
import { Pager, pageSize } from "@/ui/Pager";
import { SearchBox } from "@/ui/SearchBox";
import { useSettled } from "@/ui/useSettled";
import { SentTask } from "./SentTask";

/** What was sent to whom, task by task, the latest first. */
export function Sent({ titleRef }: { titleRef: TitleRef }) {
  const [text, setText] = useState("");
  const [offset, setOffset] = useState(0);
  const to = useSettled(text);
  const { value: page, error } = useFetched(
    useCallback(
      async () => ({ ...(await host().Sent({ to, offset, limit: pageSize })), to, offset }),
      [to, offset],
    ),
  );
  const search = (wanted: string) => {
    setText(wanted);
    setOffset(0);
  };
  const turnTo = (wanted: number) => {
    setOffset(wanted);
    titleRef.current?.focus();
  };
  const none = page?.tasks.length === 0;

  return (
    <Page titleRef={titleRef} words={t.sent} error={error} onRetry={revise}>
      {page?.ongoing?.map((sentence) => (
        <Note key={sentence} tone="info" text={sentence} />
      ))}
      {none && !page.to && !text ? (
        <Empty icon={Send} title={t.sent.empty}>
          {t.sent.emptyHint}
        </Empty>
      ) : (
        <div className="flex">
          <SearchBox label={t.sent.search} text={text} onChange={search} />
        </div>
      )}
      {none && page.to && <p className="py-8 text-center text-sm text-muted">{t.sent.noMatch}</p>}
      {page?.tasks.map((task) => (
        <SentTask key={task.task} sent={task} />
      ))}
      {page && <Pager offset={page.offset} shown={page.tasks.length} more={page.more} onTurn={turnTo} />}
    </Page>
  );
}
