import { useId, useState, type ChangeEvent } from "react";
import { host, type StoredReminder } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { RepeatPicker } from "@/ui/RepeatPicker";
import { useAction } from "@/ui/useAction";
import { draftOf, formOf, type Form } from "./form";

interface Props {
  /** Without one, it adds a reminder. */
  stored?: StoredReminder;
  /** The PC's zone, or "" if it has no name. */
  here: string;
  onClose: () => void;
}

export function Editor({ stored, here, onClose }: Props) {
  const [form, setForm] = useState(() => formOf(stored, here));
  const action = useAction();
  const zones = useId();
  const words = t.reminders;
  const field = (name: Exclude<keyof Form, "repeat">) => ({
    label: words[name],
    value: form[name],
    onChange: (event: ChangeEvent<HTMLInputElement>) => setForm({ ...form, [name]: event.target.value }),
  });
  const save = async () => {
    await host().SaveReminder(draftOf(form, stored, here));
    revise();
    onClose();
  };

  return (
    <Dialog title={stored ? words.changeTitle : words.add} onClose={onClose} className="max-w-lg">
      <form
        className="space-y-4 overflow-y-auto p-5"
        onSubmit={(event) => {
          event.preventDefault();
          if (!action.busy) action.run(save);
        }}
      >
        <Field {...field("message")} required data-autofocus />
        <div className="flex gap-3">
          <Field {...field("date")} type="date" required />
          <Field {...field("time")} type="time" required />
        </div>
        <RepeatPicker
          once
          value={form.repeat}
          start={new Date(`${form.date}T12:00`)}
          onChange={(repeat) => setForm({ ...form, repeat })}
        />
        <Field {...field("zone")} hint={words.zoneHint} list={zones} />
        <datalist id={zones}>
          {Intl.supportedValuesOf("timeZone").map((zone) => (
            <option key={zone} value={zone} />
          ))}
        </datalist>
        <Note tone="bad" text={action.error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button type="submit" look="primary" busy={action.busy}>
            {words.save}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
