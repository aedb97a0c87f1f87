import { CalendarClock, FolderInput } from "lucide-react";
import type { Routine, State } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { isLive } from "@/state/transcript";
import { Badge, type Tone } from "@/ui/Badge";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";

const tones: Partial<Record<State, Tone>> = { completed: "good", failed: "bad", cancelled: "neutral" };

export const RunBadge = ({ state }: { state: State }) => (
  <Badge tone={tones[state] ?? "accent"}>{t.routines.states[state]}</Badge>
);

export function RoutineBadge({ routine: { paused, problem, last, next, trigger } }: { routine: Routine }) {
  const { standings } = t.routines;
  if (last && isLive(last.state)) return <RunBadge state={last.state} />;
  if (paused) return <Badge>{standings.paused}</Badge>;
  if (problem) return <Badge tone="warn">{standings.held}</Badge>;
  if (last?.state === "failed") return <Badge tone="bad">{standings.failed}</Badge>;
  if (!trigger.folder && !next) return <Badge>{standings.ended}</Badge>;
  return <Badge tone="good">{standings.on}</Badge>;
}

/** The trigger in words, and the next run if the clock decides it. */
export function When({ routine: { trigger, when = "", next } }: { routine: Routine }) {
  const Icon = trigger.folder ? FolderInput : CalendarClock;
  return (
    <p className="flex gap-2 text-sm">
      <Icon className="mt-0.5 text-muted" />
      <span className="min-w-0 wrap-anywhere first-letter:uppercase">
        <Plain text={when} />
        {next && <span className="text-muted">{` · ${t.routines.next(formatMoment(next))}`}</span>}
      </span>
    </p>
  );
}

/** Why a routine does not run, unless the user paused it. */
export const Hindrance = ({ routine }: { routine: Routine }) => (
  <Note tone="warn" text={routine.paused_because ?? routine.problem} />
);
