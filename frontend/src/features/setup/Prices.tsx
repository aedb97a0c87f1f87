import { Pencil } from "lucide-react";
import { useState, type SubmitEvent } from "react";
import type { Rate } from "@/bridge";
import { t } from "@/i18n";
import { savePrice } from "@/state/actions";
import { Button, IconButton } from "@/ui/Button";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { parseDollars } from "@/ui/dollars";
import { Group, Rows } from "./Group";

const parts = ["input", "cached", "output"] as const;

export function Prices({ rates }: { rates: Rate[] }) {
  return (
    <Group title={t.usage.prices}>
      <Rows>
        {rates.map((rate) => (
          <RateRow key={`${rate.host} ${rate.model}`} rate={rate} />
        ))}
      </Rows>
    </Group>
  );
}

function RateRow({ rate }: { rate: Rate }) {
  const [editing, setEditing] = useState(false);
  return (
    <li className="space-y-3 px-3.5 py-2.5">
      <div className="flex items-center gap-1">
        <span className="min-w-0 flex-1 font-medium wrap-anywhere">
          <Plain text={rate.model} />
          <span className="block text-xs font-normal text-muted">{t.usage.rate(rate)}</span>
        </span>
        {rate.source !== "reported" && (
          <IconButton icon={Pencil} label={t.usage.edit(rate.model)} onClick={() => setEditing(!editing)} />
        )}
      </div>
      {editing && <PriceForm rate={rate} onDone={() => setEditing(false)} />}
    </li>
  );
}

function PriceForm({ rate: { host, model, source, price }, onDone }: { rate: Rate; onDone: () => void }) {
  const saving = useAction();

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [input = NaN, cached, output = NaN] = parts.map((part) => parseDollars(form.get(part) as string));
    saving.run(async () => {
      if ([input, cached, output].some(Number.isNaN)) throw new Error(t.usage.notAPrice);
      await savePrice({ host, model }, { input, cached, output }).then(onDone);
    });
  }

  return (
    <form className="space-y-3" onSubmit={submit}>
      <div className="flex gap-3">
        {parts.map((part) => (
          <Field
            key={part}
            name={part}
            label={t.usage.parts[part]}
            inputMode="decimal"
            placeholder={part === "cached" ? t.usage.asInput : undefined}
            defaultValue={source === "local" ? undefined : price?.[part]}
          />
        ))}
      </div>
      <Note tone="bad" text={saving.error} />
      <div className="flex justify-end gap-2">
        {source === "entered" && (
          <Button
            look="ghost"
            onClick={() => saving.run(() => savePrice({ host, model }, null).then(onDone))}
          >
            {t.usage.forget}
          </Button>
        )}
        <Button type="submit" look="primary" busy={saving.busy}>
          {t.usage.save}
        </Button>
      </div>
    </form>
  );
}
