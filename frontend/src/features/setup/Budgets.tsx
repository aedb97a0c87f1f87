import type { Budget, Caps } from "@/bridge";
import { t } from "@/i18n";
import { formatNumber } from "@/i18n/format";
import { useSetup } from "@/state/store";
import { Amount } from "./Amount";
import { parseDollars } from "@/ui/dollars";
import { Group, Rows } from "./Group";
import { parseWhole } from "./numbers";

/** How much a task, and a day, may spend. */
export function Budgets() {
  const { budget, caps = {} } = useSetup().preferences;
  return (
    <Group title={t.settings.budgets}>
      <Rows>
        <Count name="calls" value={budget.calls} />
        <Count name="tokens" value={budget.tokens} />
        <Cap name="task" value={caps.task} />
        <Cap name="day" value={caps.day} />
      </Rows>
      <p className="text-xs text-muted">{t.usage.capsHint}</p>
    </Group>
  );
}

function Count({ name, value }: { name: keyof Budget; value: number }) {
  return (
    <Amount
      label={t.settings[name]}
      defaultValue={formatNumber(value)}
      read={(text) => {
        const count = parseWhole(text);
        return count > 0 ? ({ budget }) => ({ budget: { ...budget, [name]: count } }) : t.settings.notWhole;
      }}
    />
  );
}

function Cap({ name, value }: { name: keyof Caps; value?: number }) {
  return (
    <Amount
      label={t.usage.caps[name]}
      placeholder={t.usage.noCap}
      defaultValue={value}
      read={(text) => {
        const cap = parseDollars(text);
        if (cap !== undefined && !(cap > 0)) return t.usage.notACap;
        return ({ caps }) => ({ caps: { ...caps, [name]: cap } });
      }}
    />
  );
}
