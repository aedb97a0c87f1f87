import { AlarmClock, Plus } from "lucide-react";
import { useState } from "react";
import { host, onDeskChanged, type StoredReminder } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { useNews } from "@/state/useNews";
import { Button } from "@/ui/Button";
import { Empty, Page, type TitleRef } from "@/ui/Page";
import { Editor } from "./Editor";
import { Row } from "./Row";

const fetchReminders = () => host().Reminders();

/** The reminders to come, the soonest first, and the latest that have ended. */
export function Reminders({ titleRef }: { titleRef: TitleRef }) {
  const { value: all, error } = useFetched(fetchReminders, useNews(onDeskChanged));
  const [editing, setEditing] = useState<{ stored?: StoredReminder }>();
  const words = t.reminders;

  const list = (title: string, reminders: StoredReminder[] = []) =>
    reminders.length > 0 && (
      <section aria-label={title}>
        <h2 className="mt-2 mb-2 text-sm font-medium text-muted">{title}</h2>
        <ul className="divide-y rounded-xl border bg-raised">
          {reminders.map((stored) => (
            <Row
              key={stored.id}
              stored={stored}
              onChange={() => setEditing({ stored })}
              onLeave={() => titleRef.current?.focus()}
            />
          ))}
        </ul>
      </section>
    );

  return (
    <Page titleRef={titleRef} words={words} error={error} onRetry={revise}>
      <Button icon={Plus} className="self-start" disabled={!all} onClick={() => setEditing({})}>
        {words.add}
      </Button>
      {all?.upcoming.length === 0 && (
        <Empty icon={AlarmClock} title={words.empty}>
          {words.emptyHint}
        </Empty>
      )}
      {list(words.upcoming, all?.upcoming)}
      {list(words.past, all?.past)}
      {editing && <Editor {...editing} here={all?.zone ?? ""} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}
