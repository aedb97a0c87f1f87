import { useCallback, useId, useState } from "react";
import { host, type Collection, type Estimate } from "@/bridge";
import { t } from "@/i18n";
import { revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { reveal } from "@/ui/reveal";
import { useAction } from "@/ui/useAction";

const stages = ["rewriting", "summaries", "graph"] as const;

/** The stages that spend model calls. One can be switched on only while its cost is shown. */
export function Extras({ collection, onClose }: { collection: Collection; onClose: () => void }) {
  const { name } = collection;
  const { value: quote, error } = useFetched(useCallback(() => host().QuoteExtras(name), [name]));
  const [extras, setExtras] = useState(collection.extras);
  const saving = useAction();
  const words = t.knowledge.extras;
  const save = () => host().SetExtras(name, extras).finally(revise).then(onClose);
  return (
    <Dialog title={words.title(reveal(name))} onClose={onClose} className="max-w-lg">
      <div className="space-y-4 overflow-y-auto p-5 text-sm">
        <p className="text-muted">{words.lead}</p>
        <ul className="divide-y rounded-xl border bg-raised">
          {stages.map((stage) => (
            <Stage
              key={stage}
              stage={stage}
              estimate={quote?.[stage]}
              on={Boolean(extras[stage])}
              onChange={(on) => setExtras({ ...extras, [stage]: on })}
            />
          ))}
        </ul>
        <Note tone="info" text={quote && words.destination(quote.model, quote.host)} />
        <Note tone="warn" text={collection.waiting > 0 ? words.unfinished : undefined} />
        <Note tone="bad" text={saving.error ?? error} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{t.common.cancel}</Button>
          <Button look="primary" busy={saving.busy} onClick={() => saving.run(save)}>
            {words.save}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}

interface StageProps {
  stage: (typeof stages)[number];
  estimate: Estimate | undefined;
  on: boolean;
  onChange: (on: boolean) => void;
}

function Stage({ stage, estimate, on, onChange }: StageProps) {
  const id = useId();
  const { name, about, when } = t.knowledge.extras.stages[stage];
  return (
    <li className="flex gap-3 px-3.5 py-3">
      <span className="pt-0.5">
        <Checkbox
          id={id}
          aria-describedby={`${id}-about`}
          checked={on}
          disabled={!on && !estimate}
          onCheckedChange={(checked) => onChange(checked === true)}
        />
      </span>
      <div className="min-w-0">
        <label htmlFor={id} className="cursor-pointer font-medium">
          {name}
        </label>
        <div id={`${id}-about`}>
          <p className="text-muted">{about}</p>
          {estimate && <p className="mt-1">{when(t.knowledge.extras.cost(estimate))}</p>}
        </div>
      </div>
    </li>
  );
}
