import { formatList, formatWeekday } from "./format";

const units = {
  MINUTELY: "minute",
  HOURLY: "hour",
  DAILY: "day",
  WEEKLY: "week",
  MONTHLY: "month",
  YEARLY: "year",
} as const;
const weekdays = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"];

/** A repeat rule that is simple enough to put in words. */
export interface Repeat {
  unit: (typeof units)[keyof typeof units];
  interval: number;
  /** A list of weekdays, or "". */
  days: string;
  /** How many times in all, or 0 for no end. */
  times: number;
}

/** Reads an RRULE. It returns nothing if words would leave out any part of it. */
export function readRepeat(rule: string): Repeat | undefined {
  const parts = Object.fromEntries(new URLSearchParams(rule.replaceAll(";", "&")));
  const { FREQ, INTERVAL = "1", COUNT = "0", BYDAY, ...others } = parts;
  const unit = Object.entries(units).find(([frequency]) => frequency === FREQ)?.[1];
  const days = BYDAY?.split(",").map((day) => weekdays.indexOf(day)) ?? [];
  if (!unit || Object.keys(others).length > 0 || days.includes(-1) || (BYDAY && unit !== "week")) return;
  return {
    unit,
    interval: Number(INTERVAL),
    days: formatList(days.map(formatWeekday)),
    times: Number(COUNT),
  };
}
