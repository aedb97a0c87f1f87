// The repeat rules that people pick without writing one.

export const weekdays = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

export type RepeatKind = "once" | "daily" | "weekdays" | "days" | "monthly" | "custom";

const weekly = "FREQ=WEEKLY;BYDAY=";
const workdays = weekdays.slice(0, 5);

export const onDays = (days: string[]) => weekly + weekdays.filter((day) => days.includes(day)).join(",");

/** The days of a plain weekly rule. Any other has none. */
export function daysOf(rule: string): string[] {
  const days = rule.startsWith(weekly) ? rule.slice(weekly.length).split(",") : [];
  return days.every((day) => weekdays.includes(day)) ? days : [];
}

/** The day -1 is a month's last. */
export const onMonthDay = (day: number) => `FREQ=MONTHLY;BYMONTHDAY=${day}`;

/** The day of a plain monthly rule, if every month has it. */
export function monthDayOf(rule: string): number | undefined {
  const day = Number(/^FREQ=MONTHLY;BYMONTHDAY=(-1|[1-9]\d?)$/.exec(rule)?.[1]);
  return day <= 28 ? day : undefined;
}

export function kindOf(rule: string): RepeatKind {
  if (rule === "") return "once";
  if (rule === "FREQ=DAILY") return "daily";
  if (rule === onDays(workdays)) return "weekdays";
  if (daysOf(rule).length > 0) return "days";
  return monthDayOf(rule) ? "monthly" : "custom";
}

/** The rule that a kind begins as, for a series that starts on a date. */
export function ruleOf(kind: Exclude<RepeatKind, "custom">, start: Date): string {
  const date = Number.isNaN(start.getTime()) ? new Date() : start;
  const weekday = (date.getDay() + 6) % 7;
  return {
    once: "",
    daily: "FREQ=DAILY",
    weekdays: onDays(workdays),
    days: onDays(weekdays.slice(weekday, weekday + 1)),
    monthly: onMonthDay(date.getDate() > 28 ? -1 : date.getDate()),
  }[kind];
}
