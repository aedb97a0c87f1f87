import { useCallback, useId, useState } from "react";
import { host, type RoutineRun } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { openConversation, reverse } from "@/state/actions";
import { isLive } from "@/state/transcript";
import { useFetched } from "@/state/useFetched";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { Refusal, ReversalButtons } from "@/ui/Reversal";
import { useReversal } from "@/ui/useReversal";
import { causeInWords } from "./cause";
import { RunBadge } from "./Status";

const atOnce = 20;

/** A routine's runs, the latest first. */
export function Runs({ routine, news }: { routine: string; news: number }) {
  const [limit, setLimit] = useState(atOnce);
  const { value: runs, error } = useFetched(
    useCallback(() => host().RoutineRuns(routine, limit + 1), [routine, limit]),
    news,
  );
  return (
    <>
      <Note tone="bad" text={error} />
      {runs && (
        <ul className="divide-y rounded-xl border bg-raised text-sm">
          {runs.length === 0 && <li className="px-4 py-2.5 text-muted">{t.routines.noRuns}</li>}
          {runs.slice(0, limit).map((run) => (
            <Run key={run.task} run={run} />
          ))}
        </ul>
      )}
      {runs && runs.length > limit && (
        <Button size="small" onClick={() => setLimit(limit + atOnce)}>
          {t.routines.earlier}
        </Button>
      )}
    </>
  );
}

function Run({
  run: { task, conversation, at, cause, state, summary, usage, standing },
}: {
  run: RoutineRun;
}) {
  const control = useReversal(standing ?? "applied", (how) => reverse(task, how));
  const id = useId();
  return (
    <li aria-labelledby={id}>
      <div className="flex items-center gap-2 px-4 py-2.5">
        <div className="min-w-0 flex-1 space-y-0.5">
          <p className="flex flex-wrap items-center gap-x-2">
            <time id={id} dateTime={at} className="font-medium">
              {formatMoment(at)}
            </time>
            <RunBadge state={state} />
            {standing && standing !== "applied" && <Badge>{t.history.standings[standing]}</Badge>}
            <span className="text-xs text-muted">{t.usage.cost(usage)}</span>
          </p>
          <p className="text-muted wrap-anywhere">
            <Plain text={causeInWords(cause)} />
          </p>
          <p className="wrap-anywhere">
            <Plain text={summary ?? ""} />
          </p>
        </div>
        {conversation && (
          <Button look="ghost" aria-describedby={id} onClick={() => openConversation(conversation, { task })}>
            {t.common.open}
          </Button>
        )}
        {standing && <ReversalButtons {...control} disabled={isLive(state)} />}
      </div>
      <Refusal {...control} />
    </li>
  );
}
