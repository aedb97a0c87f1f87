import { useState } from "react";
import type { Preferences } from "@/bridge";
import { t } from "@/i18n";
import { changePreferences } from "@/state/actions";
import { attempt, useSetup } from "@/state/store";
import { Choice } from "@/ui/Choice";
import { Field } from "@/ui/Field";
import { modes } from "@/ui/modes";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";

export function Approvals() {
  const { mode, card_seconds, budget } = useSetup().preferences;
  return (
    <div className="space-y-5">
      <Choice
        label={t.settings.mode}
        options={modes()}
        value={mode}
        onChange={(mode) => attempt(changePreferences(() => ({ mode })))}
      />
      <NumberSetting
        label={t.settings.expiry}
        hint={t.settings.expiryHint}
        value={Number((card_seconds / 60).toFixed(2))}
        step="any"
        change={(minutes) => ({ card_seconds: Math.round(minutes * 60) })}
      />
      <div className="flex gap-3">
        <NumberSetting
          label={t.settings.calls}
          value={budget.calls}
          change={(calls, { budget }) => ({ budget: { ...budget, calls } })}
        />
        <NumberSetting
          label={t.settings.tokens}
          value={budget.tokens}
          change={(tokens, { budget }) => ({ budget: { ...budget, tokens } })}
        />
      </div>
    </div>
  );
}

interface Props {
  label: string;
  hint?: string;
  value: number;
  /** With "any", fractions are allowed. */
  step?: "any";
  change: (value: number, preferences: Preferences) => Partial<Preferences>;
}

/** A number that is saved when the user leaves it or presses Enter. */
function NumberSetting({ label, hint, value, step, change }: Props) {
  const [problem, setProblem] = useState<string>();
  const saving = useAction();

  function save({ valueAsNumber: typed }: HTMLInputElement) {
    const valid = typed > 0 && (step === "any" || Number.isSafeInteger(typed));
    setProblem(valid ? undefined : step ? t.settings.notPositive : t.settings.notWhole);
    if (valid) saving.run(() => changePreferences((preferences) => change(typed, preferences)));
  }

  return (
    <div className="flex-1 space-y-2">
      <Field
        label={label}
        hint={hint}
        type="number"
        min={0}
        step={step}
        defaultValue={value}
        onBlur={(event) => save(event.currentTarget)}
        onKeyDown={(event) => event.key === "Enter" && save(event.currentTarget)}
      />
      <Note tone="bad" text={problem ?? saving.error} />
    </div>
  );
}
