import { useState } from "react";
import type { Reminder } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { readRepeat } from "@/i18n/repeat";
import { Plain } from "./Plain";

/** A reminder's words and times, with what they were before a change. */
export function ReminderText({ reminder, before }: { reminder: Reminder; before?: Reminder }) {
  return (
    <span className="min-w-0 wrap-anywhere">
      <Line reminder={reminder} />
      {before && (
        <span className="block text-muted">
          {t.effects.before} <Line reminder={before} />
        </span>
      )}
    </span>
  );
}

function Line({ reminder }: { reminder: Reminder }) {
  const rule = ruleOf(reminder);
  const first = formatMoment(reminder.at);
  // The first time of a series that is under way must not pass for its next.
  const [begun] = useState(() => Boolean(reminder.repeat) && Date.parse(reminder.at) < Date.now());
  return (
    <>
      <Plain text={reminder.message} />
      <span className="text-muted">
        {" · "}
        <time dateTime={reminder.at}>{begun ? t.effects.since(first) : first}</time>
        {rule && <Plain text={` · ${rule}`} />}
      </span>
    </>
  );
}

/** The cards of an earlier release have a rule, and no words for it. */
function ruleOf({ repeat, words }: Reminder): string | undefined {
  if (!repeat) return words;
  const simple = readRepeat(repeat);
  return t.effects.repeats(words ?? (simple ? t.effects.every(simple) : repeat));
}
