import clsx from "clsx";
import { AlarmClock, AlarmClockCheck, AlarmClockOff, Pencil, Repeat, X } from "lucide-react";
import { useId } from "react";
import { host, type StoredReminder } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { attempt, revise } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Plain } from "@/ui/Plain";

interface Props {
  stored: StoredReminder;
  onChange: () => void;
  /** Called when the row is about to leave its list, with the button that has the focus. */
  onLeave: () => void;
}

export function Row({ stored, onChange, onLeave }: Props) {
  const { id, reminder, next, cancelled } = stored;
  const words = t.reminders;
  const message = useId();
  const upcoming = reminder.repeat ? Repeat : AlarmClock;
  const Icon = next ? upcoming : cancelled ? AlarmClockOff : AlarmClockCheck;
  const move = (request: () => Promise<void>) =>
    singleClick(() => attempt(request().then(onLeave).finally(revise)));
  return (
    <li className="flex items-center gap-3 py-2.5 pr-2 pl-3.5">
      <Icon className={next ? "text-accent" : "text-muted"} />
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p id={message} className={clsx("line-clamp-4", next ? "font-medium" : "text-muted")}>
          <Plain text={reminder.message} multiline />
        </p>
        <p className="text-sm text-muted">
          <Plain text={factsOf(stored).join(" · ")} />
        </p>
      </div>
      <div role="group" aria-labelledby={message} className="flex gap-0.5">
        {next ? (
          <>
            <IconButton icon={Pencil} label={words.change} onClick={onChange} />
            <IconButton icon={X} label={words.cancel} onClick={move(() => host().CancelReminder(id))} />
          </>
        ) : (
          <Button size="small" onClick={cancelled ? move(() => host().RestoreReminder(id)) : onChange}>
            {cancelled ? words.restore : words.again}
          </Button>
        )}
      </div>
    </li>
  );
}

function factsOf({ reminder, next, due, snoozed, last, cancelled }: StoredReminder): string[] {
  const words = t.reminders;
  const facts = [
    snoozed && words.snoozedUntil(formatMoment(snoozed)),
    due && formatMoment(due),
    cancelled ? words.cancelled(formatMoment(cancelled)) : !next && last && words.fired(formatMoment(last)),
    reminder.words,
  ];
  return facts.filter((fact) => typeof fact === "string");
}
