import { useId, useState } from "react";
import { t } from "@/i18n";
import { formatWeekday } from "@/i18n/format";
import { Choice } from "./Choice";
import { Field } from "./Field";
import {
  daysOf,
  kindOf,
  monthDayOf,
  onDays,
  onMonthDay,
  ruleOf,
  weekdays,
  type RepeatKind,
} from "./repeatRule";
import { Toggles } from "./Toggles";

interface Props {
  /** An RRULE, or "" for no repeat. */
  value: string;
  /** When the series starts, which suggests the day of the week or the month. */
  start: Date;
  onChange: (rule: string) => void;
  /** Offers not to repeat. */
  once?: boolean;
}

const repeating: RepeatKind[] = ["daily", "weekdays", "days", "monthly", "custom"];
const monthDays = [...Array.from({ length: 28 }, (_, index) => index + 1), -1];

/** Picks how something repeats. */
export function RepeatPicker({ value, start, onChange, once }: Props) {
  // One rule can be of two kinds, so the kind that the user picked holds until the rule is set from outside.
  const [picked, setPicked] = useState<{ kind: RepeatKind; rule: string }>();
  const kind = picked?.rule === value ? picked.kind : kindOf(value);
  const words = t.repeatPicker;
  const id = useId();

  function change(rule: string, next = kind) {
    setPicked({ kind: next, rule });
    onChange(rule);
  }

  return (
    <div className="space-y-3">
      <Choice
        label={words.label}
        value={kind}
        options={(once ? ["once" as const, ...repeating] : repeating).map((value) => ({
          value,
          label: words.kinds[value],
        }))}
        onChange={(next) => change(next === "custom" ? value : ruleOf(next, start), next)}
      />
      {kind === "days" && (
        <Toggles
          label={words.days}
          options={weekdays.map((value, day) => ({ value, label: formatWeekday(day) }))}
          value={daysOf(value)}
          onChange={(days) => days.length > 0 && change(onDays(days))}
        />
      )}
      {kind === "monthly" && (
        <div className="space-y-1.5">
          <label htmlFor={id} className="block text-sm font-medium">
            {words.monthDay}
          </label>
          <select
            id={id}
            value={monthDayOf(value)}
            onChange={(event) => change(onMonthDay(Number(event.target.value)))}
            className="h-8 rounded-lg border border-edge bg-raised px-2 text-sm -outline-offset-1"
          >
            {monthDays.map((day) => (
              <option key={day} value={day}>
                {day < 0 ? words.lastDay : day}
              </option>
            ))}
          </select>
        </div>
      )}
      {kind === "custom" && (
        <Field
          label={words.rule}
          hint={words.ruleHint}
          required
          value={value}
          onChange={(event) => change(event.target.value)}
        />
      )}
    </div>
  );
}
