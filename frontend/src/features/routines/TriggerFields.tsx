import { CalendarClock, FolderInput } from "lucide-react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { Button } from "@/ui/Button";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { RepeatPicker } from "@/ui/RepeatPicker";
import { Toggles } from "@/ui/Toggles";
import { kinds } from "./kinds";
import type { Plan } from "./plan";

interface Props {
  plan: Plan;
  /** The trigger's own time zone, if it has one. */
  zone: string | undefined;
  onChange: (change: Partial<Plan>) => void;
}

/** When a routine runs. */
export function TriggerFields({ plan, zone, onChange }: Props) {
  const words = t.routines.form;
  async function pick() {
    const folder = await host().PickFolder();
    if (folder) onChange({ folder });
  }
  return (
    <>
      <Choice
        label={words.when}
        value={plan.by}
        options={[
          { value: "clock", label: words.clock, icon: CalendarClock },
          { value: "folder", label: words.arrival, icon: FolderInput },
        ]}
        onChange={(by) => onChange({ by })}
      />
      {plan.by === "clock" ? (
        <>
          <RepeatPicker
            value={plan.repeat}
            start={new Date(`${plan.date}T12:00`)}
            onChange={(repeat) => onChange({ repeat })}
          />
          <div className="flex gap-3">
            <Field
              type="time"
              required
              label={words.time}
              hint={zone}
              value={plan.time}
              onChange={({ target }) => onChange({ time: target.value })}
            />
            <Field
              type="date"
              required
              label={words.day}
              value={plan.date}
              onChange={({ target }) => onChange({ date: target.value })}
            />
          </div>
        </>
      ) : (
        <>
          <Field
            required
            label={words.folder}
            hint={words.folderHint}
            value={plan.folder}
            onChange={({ target }) => onChange({ folder: target.value })}
            beside={<Button onClick={() => attempt(pick())}>{words.choose}</Button>}
          />
          <Toggles
            label={words.kindsLabel}
            options={kinds.map((value) => ({ value, label: words.kinds[value] }))}
            value={plan.picked}
            onChange={(picked) => onChange({ picked })}
          />
          <Field
            label={words.others}
            hint={words.othersHint}
            value={plan.others}
            onChange={({ target }) => onChange({ others: target.value })}
          />
        </>
      )}
    </>
  );
}
