import clsx from "clsx";
import type { Cell, Grid } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import { centre } from "./centre";

const frame = "border-r border-b px-2 py-1";
const heading = `${frame} sticky bg-sunken text-xs/5 font-medium text-muted`;

interface Props {
  grid: Grid;
  label: string;
  /** Whether its marked cells hold a quote, to which the view then goes. Otherwise they are changed ones. */
  quoted?: boolean;
}

/** A sheet or a table. Its headings stay in view within whatever scrolls it. */
export function GridView({ grid: { columns, rows }, label, quoted }: Props) {
  if (columns.length === 0) return <p className="p-6 text-center text-sm text-muted">{t.preview.empty}</p>;
  const numbered = rows.some(({ number }) => number);
  const first = quoted && rows.flatMap(({ cells }) => cells).find(({ marked }) => marked);
  const numeric = (column: number) => rows.find(({ cells }) => cells[column]?.text)?.cells[column]?.numeric;
  return (
    <table aria-label={label} className="min-w-full border-separate border-spacing-0 text-sm tabular-nums">
      <thead>
        <tr>
          {numbered && <td className={`${heading} top-0 left-0 z-2 w-9`} />}
          {columns.map((name, column) => (
            <th
              key={column}
              scope="col"
              className={clsx(
                heading,
                "top-0 z-1 whitespace-nowrap last:border-r-0",
                numbered ? "text-center" : numeric(column) ? "text-right" : "text-left",
              )}
            >
              <Plain text={name || t.preview.column(column + 1)} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(({ number, cells }, index) => (
          <tr key={index}>
            {numbered && (
              <th scope="row" className={`${heading} left-0 align-top`}>
                {number}
              </th>
            )}
            {columns.map((_, column) => {
              const cell = cells[column] ?? {};
              return (
                <td
                  key={column}
                  ref={cell === first ? centre : undefined}
                  className={clsx(
                    frame,
                    "align-top last:border-r-0",
                    cell.numeric && "text-right",
                    cell.marked && "bg-found",
                  )}
                >
                  <CellText cell={cell} />
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A value as its sheet shows it, above the formula that gives it. */
export function CellText({ cell: { text = "", formula, bold, marked } }: { cell: Cell }) {
  const Value = marked ? "mark" : "span";
  return (
    <span className="inline-block w-max max-w-72 min-w-6 align-top whitespace-pre-wrap wrap-anywhere">
      <Value className={clsx("bg-transparent text-inherit", bold && "font-semibold")}>
        <Plain text={text} multiline />
      </Value>
      {formula && (
        <code className={clsx("block font-mono text-[0.6875rem]/4", !marked && "text-accent")}>
          <Plain text={formula} />
        </code>
      )}
    </span>
  );
}
