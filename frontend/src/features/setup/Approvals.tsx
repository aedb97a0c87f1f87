import { t } from "@/i18n";
import { changePreferences } from "@/state/actions";
import { attempt, useSetup } from "@/state/store";
import { Choice } from "@/ui/Choice";
import { modes } from "@/ui/modes";
import { Amount } from "./Amount";
import { Group, Rows } from "./Group";

export function Approvals() {
  const { mode, card_seconds } = useSetup().preferences;
  return (
    <div className="space-y-6">
      <Choice
        label={t.settings.mode}
        options={modes()}
        value={mode}
        onChange={(mode) => attempt(changePreferences(() => ({ mode })))}
      />
      <Group title={t.settings.cards}>
        <Rows>
          <Amount
            label={t.settings.expiry}
            hint={t.settings.expiryHint}
            type="number"
            min={0}
            step="any"
            defaultValue={Number((card_seconds / 60).toFixed(2))}
            read={(minutes) => {
              const card_seconds = Math.round(Number(minutes) * 60);
              return card_seconds > 0 ? () => ({ card_seconds }) : t.settings.notPositive;
            }}
          />
        </Rows>
      </Group>
    </div>
  );
}
