import type { Routine, Trigger } from "@/bridge";
import { clocksAt } from "@/ui/clocks";
import { ruleOf } from "@/ui/repeatRule";
import { parseList, patternsOf, sortPatterns, type Kind } from "./kinds";

/** A trigger as the form holds it. It has both halves, so that switching between them loses nothing. */
export interface Plan {
  by: "clock" | "folder";
  repeat: string;
  /** Such as 2030-05-31 and 09:00, on the clock of the trigger's zone. */
  date: string;
  time: string;
  folder: string;
  picked: Kind[];
  others: string;
}

/** For a routine without a trigger, it suggests the folder and the kinds of file that its task took files from. */
export function planOf({ trigger, grant, workspace }: Routine, now: Date): Plan {
  const source = grant.find(({ from }) => from);
  const used = (source?.types ?? []).filter(Boolean).map((type) => `*${type}`);
  const { picked, others } = sortPatterns(trigger.folder ? (trigger.patterns ?? []) : used);
  return {
    by: trigger.folder ? "folder" : "clock",
    repeat: trigger.repeat ?? ruleOf("days", now),
    ...(trigger.at ? clocksAt(new Date(trigger.at), trigger.zone) : { ...clocksAt(now), time: "09:00" }),
    folder: trigger.folder ?? source?.from ?? workspace,
    picked,
    others: others.join(", "),
  };
}

/** The moment at which a zone's clock shows a day and time. */
function momentOf({ date, time }: Plan, zone: string | undefined): Date {
  const wanted = Date.parse(`${date}T${time}Z`);
  let moment = wanted;
  // The second round mends an offset that changed between the first guess and the moment.
  for (let round = 0; round < 2 && !Number.isNaN(moment); round++) {
    const shown = clocksAt(new Date(moment), zone);
    moment += wanted - Date.parse(`${shown.date}T${shown.time}Z`);
  }
  return new Date(moment);
}

/** Gives nothing while the day or the time is incomplete. */
export function triggerOf(plan: Plan, zone: string | undefined): Trigger | undefined {
  if (plan.by === "folder")
    return { folder: plan.folder, patterns: [...plan.picked.flatMap(patternsOf), ...parseList(plan.others)] };
  const at = momentOf(plan, zone);
  return Number.isNaN(at.getTime()) ? undefined : { at: at.toISOString(), repeat: plan.repeat, zone };
}
