// How a table's cells are read, sorted, written and exported.
import { formatNumber } from "@/i18n/format";
import { words, type Keyed, type Row } from "./view";

export const cellOf = (row: Row, key: string): unknown => (Object.hasOwn(row, key) ? row[key] : undefined);

const isBlank = (cell: unknown) => words(cell).trim() === "";

/** Reads a number, also as a model writes one for people: "-$1,200.50", "12%". Anything else gives NaN. */
function amountOf(cell: unknown): number {
  if (typeof cell === "number") return cell;
  const text = words(cell)
    .replace(/[\p{Sc}%\s]/gu, "")
    .replace("−", "-");
  return /^[-+]?(\d{1,3}(,\d{3})+|\d+)(\.\d+)?$/.test(text) ? Number(text.replaceAll(",", "")) : NaN;
}

export interface Column {
  key: string;
  label: string;
  numeric: boolean;
  write: (cell: unknown) => string;
}

/** Decides for a whole column, so that its numbers line up and its years get no comma. */
export function describe({ key, label }: Keyed, rows: Row[]): Column {
  const cells = rows.map((row) => cellOf(row, key)).filter((cell) => !isBlank(cell));
  const numbers = cells.filter((cell) => typeof cell === "number");
  const options = {
    useGrouping: !numbers.every((n) => Number.isInteger(n) && n >= 1800 && n <= 2200),
    minimumFractionDigits: numbers.every(Number.isInteger)
      ? 0
      : numbers.every((n) => Number(n.toFixed(1)) === n)
        ? 1
        : 2,
    maximumFractionDigits: 20,
  };
  const write = (cell: unknown) => {
    if (typeof cell === "number")
      return formatNumber(Number.isInteger(cell) ? cell : Number(cell.toPrecision(15)), options);
    return typeof cell === "boolean" ? (cell ? "✓" : "✗") : words(cell);
  };
  const numeric = cells.length > 0 && cells.every((cell) => !Number.isNaN(amountOf(cell)));
  return { key, label: label || key, numeric, write };
}

/** Blank cells come last in either direction. */
export function sortRows(rows: Row[], { key, numeric }: Column, descending: boolean): Row[] {
  const collator = new Intl.Collator(document.documentElement.lang || undefined, { numeric: true });
  const keyed = rows.map((row) => {
    const cell = cellOf(row, key);
    return { row, blank: isBlank(cell), amount: amountOf(cell), text: words(cell) };
  });
  keyed.sort((a, b) => {
    if (a.blank || b.blank) return Number(a.blank) - Number(b.blank);
    return (numeric ? a.amount - b.amount : collator.compare(a.text, b.text)) * (descending ? -1 : 1);
  });
  return keyed.map(({ row }) => row);
}

/** An apostrophe keeps a spreadsheet from running text as a formula. */
function csvCell(cell: unknown): string {
  const text = words(cell);
  if (typeof cell === "number" || /^-?\d+(\.\d+)?$/.test(text)) return text;
  const safe = /^(\s*[-=+@－＝＋＠]|[\t\r])/.test(text) ? `'${text}` : text;
  return `"${safe.replaceAll('"', '""')}"`;
}

/** Excel reads a file as UTF-8 only if it begins with the mark. */
export function toCsv(columns: Column[], rows: Row[]): string {
  const lines = [
    columns.map(({ label }) => label),
    ...rows.map((row) => columns.map(({ key }) => cellOf(row, key))),
  ];
  return `\uFEFF${lines.map((cells) => `${cells.map(csvCell).join(",")}\r\n`).join("")}`;
}
