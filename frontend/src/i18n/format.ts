// Numbers, times and lists, as the window's language writes them.

/** The system's own variety of a language, such as en-GB, if it has one. */
const localeOf = (language: string) =>
  navigator.language.startsWith(language) ? navigator.language : language;

let locale = localeOf("en");

export function setLocale(language: string): void {
  locale = localeOf(language);
}

/** Chinese sets digits off from its characters with a space, which Intl leaves out. */
const spaced = (text: string) => text.replace(/(\d)(?=\p{sc=Han})|(\p{sc=Han})(?=\d)/gu, "$& ");

const marks = () =>
  locale.startsWith("zh") ? { comma: "、", colon: "：", gap: "" } : { comma: ", ", colon: ": ", gap: " " };

/** Writes "a, b, c", with the language's comma. */
export const formatList = (items: string[]) => items.join(marks().comma);

/** Writes "name: text", with the language's colon. */
export const formatNamed = (name: string, text: string) => name + marks().colon + text;

/** Joins whole sentences. */
export const formatParagraph = (sentences: string[] = []) => sentences.join(marks().gap);

export const formatNumber = (value: number, options?: Intl.NumberFormatOptions) =>
  value.toLocaleString(locale, options);

const unit = (value: number, name: string, digits: number) =>
  spaced(value.toLocaleString(locale, { style: "unit", unit: name, maximumFractionDigits: digits }));

export function formatSize(bytes: number): string {
  const units = ["kilobyte", "megabyte", "gigabyte", "terabyte"];
  const power = Math.min(Math.floor(Math.log10(Math.max(bytes, 1)) / 3), units.length);
  const name = units[power - 1];
  return name ? unit(bytes / 1000 ** power, name, 1) : `${bytes} B`;
}

export function formatDuration(millis: number): string {
  if (millis < 1000) return unit(Math.max(millis, 1), "millisecond", 0);
  if (millis < 120_000) return unit(millis / 1000, "second", millis < 10_000 ? 1 : 0);
  return unit(millis / 60_000, "minute", 0);
}

/** Writes seconds as a countdown does: "4:07". */
export const formatClock = (seconds: number) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** Writes a day and time, with the year only when it is not this one. */
export function formatMoment(time: string): string {
  const date = new Date(time);
  return spaced(
    date.toLocaleString(locale, {
      weekday: "short",
      year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    }),
  );
}

/** Writes how long it is until a time, in the largest unit that fits: "in 30 days". */
export function formatWait(millis: number): string {
  const words = new Intl.RelativeTimeFormat(locale);
  const hours = Math.round(millis / 3_600_000);
  if (hours >= 24) return spaced(words.format(Math.round(hours / 24), "day"));
  return spaced(
    hours >= 1 ? words.format(hours, "hour") : words.format(Math.ceil(millis / 60_000), "minute"),
  );
}

export const formatTime = (time: string) => new Date(time).toLocaleTimeString(locale, { hourCycle: "h23" });

export const formatDay = (date: Date) => spaced(date.toLocaleDateString(locale, { dateStyle: "medium" }));

/** Writes a day of the week, counted from 0 for Monday. */
export const formatWeekday = (day: number) =>
  new Date(2024, 0, 1 + day).toLocaleDateString(locale, { weekday: "short" });

/** Writes page numbers as runs: "1–3, 7". */
export function formatPages(pages: number[]): string {
  const runs: { first: number; last: number }[] = [];
  for (const page of pages.toSorted((a, b) => a - b)) {
    const run = runs.at(-1);
    if (run && page <= run.last + 1) run.last = page;
    else runs.push({ first: page, last: page });
  }
  return formatList(runs.map(({ first, last }) => (first === last ? `${first}` : `${first}–${last}`)));
}

/** Writes US dollars. Less than one has up to three digits that count, and so is never zero. */
export const formatDollars = (amount: number) =>
  amount.toLocaleString(locale, {
    style: "currency",
    currency: "USD",
    maximumFractionDigits: amount > 0 && amount < 1 ? Math.min(2 - Math.floor(Math.log10(amount)), 20) : 2,
  });
