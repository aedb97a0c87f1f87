import { host, type Day, type Spending, type Usage as Used } from "@/bridge";
import { t } from "@/i18n";
import { formatDay, formatNumber } from "@/i18n/format";
import { useSetup } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { Budgets } from "./Budgets";
import { Group } from "./Group";
import { Prices } from "./Prices";

const days = 30;
const fetchSpending = () => host().Spending(days);
const fetchRates = () => host().Rates();

/** The budgets, what models cost, and what each day has cost. */
export function Usage() {
  const { caps = {} } = useSetup().preferences;
  const spending = useFetched(fetchSpending);
  const rates = useFetched(fetchRates);
  const unknown = (rates.value ?? []).filter(({ source }) => source === "unknown").map(({ model }) => model);
  return (
    <div className="space-y-6 text-sm">
      <Budgets />
      {unknown.length > 0 && (caps.task ?? caps.day) && <Note tone="warn" text={t.usage.blindCap(unknown)} />}
      <Note tone="bad" text={spending.error ?? rates.error} />
      {rates.value && rates.value.length > 0 && <Prices rates={rates.value} />}
      {spending.value && (
        <Group title={t.settings.spent}>
          <div className="rounded-xl border bg-raised px-3.5 py-1">
            <Days spending={spending.value} />
          </div>
        </Group>
      )}
    </div>
  );
}

function Days({ spending }: { spending: Spending }) {
  return (
    <table className="w-full text-right tabular-nums [&_:is(td,th)]:py-1.5 [&_td]:pl-3 [&_th:first-child]:text-left">
      <thead className="text-xs text-muted">
        <tr>
          {t.usage.columns.map((name) => (
            <th key={name} className="font-medium">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      {spending.days.map((day, index) => (
        <DayRows key={day.date} day={day} today={index === 0} />
      ))}
      <tfoot className="border-t font-medium">
        <tr>
          <th scope="row" className="font-medium">
            {t.usage.total(days)}
          </th>
          <Figures usage={spending.total} />
        </tr>
      </tfoot>
    </table>
  );
}

function DayRows({ day: { date, usage, models }, today }: { day: Day; today: boolean }) {
  return (
    <tbody className="border-t">
      <tr className="font-medium">
        <th scope="row" className="font-medium">
          {today ? t.usage.today : formatDay(new Date(`${date}T12:00`))}
        </th>
        <Figures usage={usage} />
      </tr>
      {models.map(({ host, model, usage }) => (
        <tr key={`${host} ${model}`} className="text-muted">
          <th scope="row" title={host} className="pl-3 font-normal wrap-anywhere">
            <Plain text={model} />
          </th>
          <Figures usage={usage} />
        </tr>
      ))}
    </tbody>
  );
}

function Figures({ usage }: { usage: Used }) {
  return (
    <>
      <td>{formatNumber(usage.input_tokens)}</td>
      <td>{formatNumber(usage.cached_tokens ?? 0)}</td>
      <td>{formatNumber(usage.output_tokens)}</td>
      <td>{t.usage.cost(usage) ?? "–"}</td>
    </>
  );
}
