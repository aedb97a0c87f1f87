import clsx from "clsx";
import { ArrowDown, ArrowUp, ChevronLeft, ChevronRight, ChevronsUpDown, Download } from "lucide-react";
import { useMemo, useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { formatNumber } from "@/i18n/format";
import { Button, IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { cellOf, describe, sortRows, toCsv } from "./cells";
import type { Drawn } from "./context";
import type { Keyed, Row } from "./view";

const pageRows = 15;

export function Table({ view: { props } }: Drawn) {
  const title = props.title || props.accessibility?.label;
  return <Grid title={title} keys={props.columns ?? []} rows={props.rows ?? []} />;
}

interface Props {
  title?: string;
  keys: Keyed[];
  rows: Row[];
  /** Leaves room for a control at the end of the title's line. */
  inset?: boolean;
}

/** Rows that can be sorted, paged and exported. */
export function Grid({ title, keys, rows, inset }: Props) {
  const [order, setOrder] = useState<{ by: number; descending: boolean }>();
  const [wanted, setPage] = useState(0);
  const [saved, setSaved] = useState("");
  const saving = useAction();
  const columns = useMemo(() => keys.map((key) => describe(key, rows)), [keys, rows]);
  const sorted = useMemo(() => {
    const column = order && columns[order.by];
    return column ? sortRows(rows, column, order.descending) : rows;
  }, [rows, columns, order]);

  const last = Math.max(Math.ceil(rows.length / pageRows) - 1, 0);
  const page = Math.min(wanted, last);
  const [from, to] = [page * pageRows, Math.min((page + 1) * pageRows, rows.length)];
  const sortBy = (by: number) => {
    setOrder(
      order?.by !== by ? { by, descending: false } : order.descending ? undefined : { by, descending: true },
    );
    setPage(0);
  };
  const save = () =>
    saving.run(async () =>
      setSaved(await host().SaveAs(`${title || t.answer.table}.csv`, toCsv(columns, sorted))),
    );

  return (
    <div className="min-w-0 space-y-1.5">
      <div className={clsx("flex items-center gap-1", inset && "pr-8")}>
        <p className="min-w-0 flex-1 font-semibold wrap-anywhere">{title}</p>
        <Button look="ghost" size="small" icon={Download} busy={saving.busy} onClick={save}>
          {t.surface.export}
        </Button>
      </div>
      <div
        role="group"
        aria-label={title || t.answer.table}
        tabIndex={0}
        className="overflow-x-auto rounded-xl border bg-raised -outline-offset-2"
      >
        <table className="w-full text-sm tabular-nums">
          <thead className="bg-wash">
            <tr>
              {columns.map(({ label, numeric }, index) => {
                const way = order?.by === index ? (order.descending ? "descending" : "ascending") : undefined;
                const Arrow = way ? (way === "ascending" ? ArrowUp : ArrowDown) : ChevronsUpDown;
                return (
                  <th key={index} scope="col" aria-sort={way} className="p-0">
                    <button
                      type="button"
                      onClick={() => sortBy(index)}
                      className={clsx(
                        "flex w-full items-center gap-1 rounded-lg px-3 py-2 font-medium -outline-offset-2 hover:text-ink",
                        numeric ? "flex-row-reverse text-right" : "text-left",
                        !way && "text-muted",
                      )}
                    >
                      {label}
                      <Arrow className={clsx("size-3.5!", way ? "text-accent" : "opacity-50")} />
                    </button>
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {sorted.slice(from, to).map((row, line) => (
              <tr key={line} className="border-t hover:bg-wash">
                {columns.map(({ key, numeric, write }, index) => (
                  <td
                    key={index}
                    className={clsx(
                      "px-3 py-1.5 align-top",
                      numeric
                        ? "text-right whitespace-nowrap"
                        : "max-w-96 whitespace-pre-line wrap-break-word",
                    )}
                  >
                    <Plain text={write(cellOf(row, key))} multiline />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
        {rows.length === 0 && (
          <p className="border-t p-4 text-center text-sm text-muted">{t.surface.noRows}</p>
        )}
      </div>
      {last > 0 && (
        <div className="flex items-center justify-end gap-1 text-sm text-muted tabular-nums">
          <span role="status" className="pr-1">
            {t.surface.rows(formatNumber(from + 1), formatNumber(to), formatNumber(rows.length))}
          </span>
          <IconButton
            icon={ChevronLeft}
            label={t.surface.previous}
            aria-disabled={page === 0}
            className="aria-disabled:opacity-40"
            onClick={() => setPage(Math.max(page - 1, 0))}
          />
          <IconButton
            icon={ChevronRight}
            label={t.surface.next}
            aria-disabled={page === last}
            className="aria-disabled:opacity-40"
            onClick={() => setPage(Math.min(page + 1, last))}
          />
        </div>
      )}
      <Note
        tone={saving.error ? "bad" : "good"}
        text={saving.error ?? (saved && t.surface.saved(baseName(saved)))}
      />
    </div>
  );
}
