import { useState } from "react";
import type { Permit } from "@/bridge";
import { t } from "@/i18n";
import { Button } from "@/ui/Button";
import { Checkbox } from "@/ui/Checkbox";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { keyOf } from "@/ui/keys";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { parseTypes } from "./kinds";

const lists = ["types", "names", "requests"] as const;

const takesAnyType = ({ kind, folders, types, names }: Permit) =>
  ["create", "copy", "move", "replace", "trash"].includes(kind) && !folders && !types && !names;

/** An empty list would mean any, so the last of its items cannot go. */
const choicesOf = (permit: Permit) => lists.filter((list) => (permit[list]?.length ?? 0) > 1);

export const canNarrow = (permit: Permit) =>
  Boolean(permit.depth ?? permit.links) || takesAnyType(permit) || choicesOf(permit).length > 0;

interface Props {
  permit: Permit;
  warning?: string;
  onApply: (narrower: Permit) => Promise<unknown>;
  onCancel: () => void;
}

/** The ways in which a permit can be made narrower. It offers none that would make it wider. */
export function Narrowing({ permit, warning, onApply, onCancel }: Props) {
  const [draft, setDraft] = useState(permit);
  const [typed, setTyped] = useState("");
  const applying = useAction();
  const words = t.routines.narrow;
  const types = parseTypes(typed);
  const apply = () => applying.run(() => onApply(types.length > 0 ? { ...draft, types } : draft));
  return (
    <div className="space-y-3 pt-1 pr-4 pb-3 pl-10">
      {permit.depth && (
        <Choice
          label={words.depth}
          value={String(draft.depth ?? 0)}
          options={Array.from({ length: permit.depth + 1 }, (_, n) => ({
            value: String(n),
            label: words.levels(n),
          }))}
          onChange={(depth) => setDraft({ ...draft, depth: Number(depth) })}
        />
      )}
      {choicesOf(permit).map((list) => (
        <fieldset key={list} className="min-w-0">
          <legend className="mb-1.5 font-medium">{words[list]}</legend>
          <div className="flex flex-wrap gap-x-4 gap-y-1.5">
            {permit[list]?.map((item) => {
              const kept = draft[list] ?? [];
              const next = permit[list]?.filter((other) => kept.includes(other) !== (other === item)) ?? [];
              return (
                <Tick
                  key={item}
                  label={item || words.noType}
                  checked={kept.includes(item)}
                  onChange={() => next.length > 0 && setDraft({ ...draft, [list]: next })}
                />
              );
            })}
          </div>
        </fieldset>
      ))}
      {takesAnyType(permit) && (
        <Field
          label={words.types}
          hint={words.typesHint}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
          onKeyDown={(event) => {
            if (keyOf(event) !== "Enter") return;
            event.preventDefault(); // or it would submit a form around this one
            apply();
          }}
        />
      )}
      {permit.links && (
        <Tick
          label={words.links}
          checked={Boolean(draft.links)}
          onChange={() => setDraft({ ...draft, links: !draft.links })}
        />
      )}
      <Note tone="bad" text={applying.error} />
      <div className="flex items-center gap-2">
        <p className="min-w-0 flex-1 text-xs text-muted">{warning}</p>
        <Button size="small" onClick={onCancel}>
          {t.common.cancel}
        </Button>
        <Button size="small" look="primary" busy={applying.busy} onClick={apply}>
          {words.apply}
        </Button>
      </div>
    </div>
  );
}

function Tick({ label, checked, onChange }: { label: string; checked: boolean; onChange: () => void }) {
  return (
    <label className="flex min-w-0 cursor-pointer items-center gap-2 wrap-anywhere">
      <Checkbox checked={checked} onCheckedChange={onChange} />
      <Plain text={label} />
    </label>
  );
}
