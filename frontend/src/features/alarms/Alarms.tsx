import { AlarmClock, Check } from "lucide-react";
import type { Alarm } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { dismissAlarm, openConversation, snoozeAlarm } from "@/state/actions";
import { attempt, shownConversation, useStore } from "@/state/store";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { onDemand } from "@/ui/onDemand";
import { Plain } from "@/ui/Plain";
import { useOpener } from "@/ui/useOpener";

const SnoozeMenu = onDemand(async () => (await import("./SnoozeMenu")).SnoozeMenu);

/** The reminders that have fired. Each stays until it is done or snoozed. */
export function Alarms() {
  const alarms = useStore((store) => store.desk.alarms);
  if (alarms.length === 0) return null;
  return (
    <div className="column max-h-[24vh] shrink-0 space-y-2 overflow-y-auto pb-2">
      {alarms.map((alarm) => (
        <Banner key={alarm.id} alarm={alarm} />
      ))}
    </div>
  );
}

function Banner({ alarm }: { alarm: Alarm }) {
  const { trigger, opened } = useOpener("menu");
  const elsewhere = useStore(
    (store) =>
      shownConversation(store) !== alarm.conversation &&
      store.conversations.some(({ id }) => id === alarm.conversation), // it may have been deleted
  );
  return (
    <div
      role="alert"
      aria-label={t.alarm.label}
      className="flex animate-rise items-center gap-2.5 rounded-xl border border-accent/30 bg-accent/8 py-2 pr-2 pl-3"
    >
      <span className="grid size-8 shrink-0 place-items-center rounded-full bg-accent text-on-accent">
        <AlarmClock />
      </span>
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="font-medium">
          <Plain text={alarm.reminder.message} multiline />
        </p>
        <p className="text-sm text-muted">
          {(alarm.snoozed ? t.alarm.snoozed : t.alarm.due)(formatMoment(alarm.reminder.at))}
          {alarm.late && (
            <span className="text-warn"> · {alarm.missed ? t.alarm.missed(alarm.missed) : t.alarm.late}</span>
          )}
        </p>
        {alarm.problem && <p className="text-sm text-muted">{t.alarm.problem(alarm.problem)}</p>}
      </div>
      {elsewhere && (
        <Button size="small" onClick={() => openConversation(alarm.conversation)}>
          {t.alarm.view}
        </Button>
      )}
      <div className="relative flex">
        <Button size="small" {...trigger}>
          {t.alarm.snooze}
        </Button>
        {opened && <SnoozeMenu {...opened} onSnooze={(minutes) => attempt(snoozeAlarm(alarm.id, minutes))} />}
      </div>
      <Button size="small" icon={Check} onClick={singleClick(() => attempt(dismissAlarm(alarm.id)))}>
        {t.alarm.done}
      </Button>
    </div>
  );
}
