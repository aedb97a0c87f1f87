// What the form for a reminder shows, and what it tells the host.
import type { ReminderDraft, StoredReminder } from "@/bridge";
import { clocksAt } from "@/ui/clocks";

export interface Form {
  message: string;
  /** The date and the time are on the clocks of the zone. */
  date: string;
  time: string;
  repeat: string;
  zone: string;
}

const hour = 3_600_000;

/** A reminder at its next time. A new one, or one that has ended, is offered the next full hour. */
export function formOf(stored: StoredReminder | undefined, here: string): Form {
  const { message = "", repeat = "", zone = here } = stored?.reminder ?? {};
  if (stored?.due) return { message, repeat, zone, ...clocksAt(new Date(stored.due), zone) };
  const { date, time } = clocksAt(new Date(Date.now() + hour), zone);
  return { message, repeat: "", zone, date, time: `${time.slice(0, 2)}:00` };
}

/** Names only what differs from the stored reminder, so that new words leave a series as it is. */
export function draftOf(form: Form, stored: StoredReminder | undefined, here: string): ReminderDraft {
  const was = formOf(stored, here);
  const zone = form.zone.trim() || here;
  const moved = !stored?.due || form.date !== was.date || form.time !== was.time;
  const repeats = form.repeat === (stored?.reminder.repeat ?? "") ? undefined : form.repeat || "none";
  return {
    id: stored?.id,
    message: form.message,
    at: moved ? `${form.date}T${form.time}` : undefined,
    repeat: repeats,
    zone: zone === was.zone ? undefined : zone,
  };
}
