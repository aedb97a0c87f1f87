import { ChartColumn, Table2 } from "lucide-react";
import { memo, useState } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  Pie,
  PieChart,
  Tooltip,
  XAxis,
  YAxis,
  type TooltipContentProps,
} from "recharts";
import { t, useLanguage } from "@/i18n";
import { formatNumber } from "@/i18n/format";
import { IconButton } from "@/ui/Button";
import { cellOf, describe } from "./cells";
import type { Drawn } from "./context";
import { Grid } from "./Table";
import { words, type Keyed, type Props, type Row } from "./view";

/** The theme has this many colours for series. */
const colours = 8;
const colour = (index: number) => `var(--series-${index + 1})`;
const tick = { fill: "var(--color-muted)", fontSize: 12 };
const shortened = (name: string) => (name.length > 16 ? `${name.slice(0, 15)}…` : name);
const exact = (value: number) => formatNumber(value, { maximumSignificantDigits: 12 });

function amountOf(row: Row, key: string): number | null {
  const cell = cellOf(row, key);
  return typeof cell === "number" ? cell : null;
}

/** A chart, or at a press the table of its numbers. */
export function Chart({ view: { props } }: Drawn) {
  const [tabular, setTabular] = useState(false);
  const { category = "", series = [], rows = [] } = props;
  const title = props.title || props.accessibility?.label;
  const toggle = (
    <IconButton
      icon={tabular ? ChartColumn : Table2}
      label={tabular ? t.surface.asChart : t.surface.asTable}
      onClick={() => setTabular(!tabular)}
    />
  );
  return (
    <figure aria-label={title || t.surface.chart} className="relative min-w-0 space-y-1.5">
      <div className="absolute top-0 right-0">{toggle}</div>
      {tabular ? (
        <Grid title={title} keys={[{ key: category }, ...series]} rows={rows} inset />
      ) : (
        <>
          <p className="flex min-h-7 items-center pr-8 font-semibold wrap-anywhere">{title}</p>
          {rows.length > 0 ? (
            <Picture {...props} title={title || t.surface.chart} />
          ) : (
            <p className="rounded-xl bg-wash p-8 text-center text-sm text-muted">{t.surface.noRows}</p>
          )}
        </>
      )}
    </figure>
  );
}

/** Each key that is typed in a surface gives its charts new but equal data, and drawing them is slow. */
const Picture = memo(
  function Picture(props: Props) {
    useLanguage();
    return props.variant === "pie" ? <Slices {...props} /> : <Axes {...props} />;
  },
  (before, after) => JSON.stringify(before) === JSON.stringify(after),
);

const nameOf = ({ key, label }: Keyed) => label || key;

function Axes({ variant, title, category = "", series = [], rows = [] }: Props) {
  // Recharts would read a dot in a key as a path.
  const data = rows.map((row) => ({
    name: words(cellOf(row, category)),
    ...series.map(({ key }) => amountOf(row, key)),
  }));
  const lines = variant === "line";
  return (
    <>
      <ComposedChart
        responsive
        aria-label={title}
        data={data}
        margin={{ top: 12, right: 8 }}
        barCategoryGap="22%"
        barGap={3}
        style={{ width: "100%", height: 230 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          dataKey="name"
          tick={tick}
          tickFormatter={shortened}
          tickLine={false}
          tickMargin={6}
          padding={lines ? { left: 24, right: 24 } : undefined}
          stroke="var(--color-edge)"
        />
        <YAxis
          width="auto"
          domain={lines ? ["auto", "auto"] : undefined}
          tick={tick}
          tickFormatter={(value: number) =>
            formatNumber(value, { notation: "compact", maximumSignificantDigits: 4 })
          }
          tickLine={false}
          axisLine={false}
        />
        <Tooltip
          content={Readout}
          isAnimationActive={false}
          cursor={lines && { stroke: "var(--color-edge)" }}
        />
        {series.map((one, index) => {
          const shared = { dataKey: String(index), name: nameOf(one), isAnimationActive: false };
          return lines ? (
            <Line
              key={index}
              {...shared}
              stroke={colour(index)}
              strokeWidth={2}
              dot={rows.length <= 31 && { r: 2.5, fill: colour(index) }}
              activeDot={{ r: 4.5, stroke: "var(--color-paper)" }}
            />
          ) : (
            <Bar key={index} {...shared} fill={colour(index)} radius={[4, 4, 0, 0]} maxBarSize={44} />
          );
        })}
      </ComposedChart>
      <ul className="flex flex-wrap justify-center gap-x-4 text-sm text-muted">
        {series.map((one, index) => (
          <li key={index} className="flex items-center gap-1.5 wrap-anywhere">
            <Swatch fill={colour(index)} />
            {nameOf(one)}
          </li>
        ))}
      </ul>
    </>
  );
}

/** Returns a pie's slices. With more than there are colours, the smallest become one. */
function slicesOf({ category = "", series = [], rows = [] }: Props) {
  const slices = rows.map((row) => ({
    name: words(cellOf(row, category)),
    value: amountOf(row, series[0]?.key ?? "") ?? 0,
  }));
  if (slices.length > colours) {
    const smallest = slices.sort((a, b) => b.value - a.value).splice(colours - 1);
    slices.push({
      name: t.surface.others(smallest.length),
      value: smallest.reduce((sum, { value }) => sum + value, 0),
    });
  }
  return slices.map((slice, index) => ({ ...slice, fill: colour(index) }));
}

function Slices(props: Props) {
  const slices = slicesOf(props);
  const { write } = describe({ key: "value" }, slices);
  const total = slices.reduce((sum, { value }) => sum + value, 0);
  return (
    <div className="flex flex-wrap items-center justify-center gap-x-8 gap-y-2">
      {/* The list beside it says all that it shows. */}
      <div aria-hidden>
        <PieChart width={190} height={190} accessibilityLayer={false}>
          <Pie
            data={slices}
            dataKey="value"
            innerRadius="58%"
            outerRadius="100%"
            startAngle={90}
            endAngle={-270}
            stroke="var(--color-paper)"
            strokeWidth={2}
            rootTabIndex={-1}
            isAnimationActive={false}
          />
          <Tooltip content={Readout} isAnimationActive={false} />
        </PieChart>
      </div>
      <ul className="max-w-80 flex-[1_1_13rem] space-y-1 text-sm tabular-nums">
        {slices.map(({ name, value, fill }, index) => (
          <li key={index} className="flex items-center gap-2">
            <Swatch fill={fill} />
            <span className="min-w-0 flex-1 wrap-anywhere">{name}</span>
            <span>{write(value)}</span>
            <span className="w-10 text-right text-muted">
              {formatNumber(total && value / total, { style: "percent" })}
            </span>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Swatch({ fill }: { fill: string | undefined }) {
  return fill && <span className="size-2.5 shrink-0 rounded-xs" style={{ background: fill }} />;
}

function Readout({ active, label, payload }: TooltipContentProps) {
  if (!active || payload.length === 0) return null;
  return (
    <div
      role="status"
      className="max-w-64 space-y-0.5 rounded-lg border bg-raised px-2.5 py-1.5 text-sm shadow-soft"
    >
      {label && <p className="font-medium wrap-anywhere">{label}</p>}
      {payload.map(({ name, value, color }, index) => (
        <p key={index} className="flex items-center gap-1.5">
          <Swatch fill={color} />
          <span className="flex-1 truncate pr-2 text-muted">{name}</span>
          <span className="font-medium tabular-nums">{exact(Number(value))}</span>
        </p>
      ))}
    </div>
  );
}
