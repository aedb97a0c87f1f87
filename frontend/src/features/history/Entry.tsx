import clsx from "clsx";
import { ChevronRight, MessageSquare } from "lucide-react";
import { useCallback, useId, useState } from "react";
import { host, type Effect, type HistoryEntry, type Standing } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { openConversation, reverse } from "@/state/actions";
import { withStanding } from "@/state/transcript";
import { useFetched } from "@/state/useFetched";
import { undoneAmong } from "@/state/whereabouts";
import { Badge } from "@/ui/Badge";
import { IconButton, Spinner } from "@/ui/Button";
import { Changes } from "@/ui/Changes";
import { Kept } from "@/ui/Conflicts";
import { Note } from "@/ui/Note";
import { Notes } from "@/ui/Notes";
import { Plain } from "@/ui/Plain";
import { Refusal, ReversalButtons } from "@/ui/Reversal";
import { useReversal } from "@/ui/useReversal";
import { WhatChanged } from "./WhatChanged";

export function Entry({ entry }: { entry: HistoryEntry }) {
  const { task, conversation, request, at, summary, standing, live } = entry;
  const [open, setOpen] = useState(false);
  const control = useReversal(standing, async (how) => {
    const { kept = [], notes = [] } = await reverse(task, how);
    if (kept.length + notes.length > 0) setOpen(true);
  });
  const heading = useId();
  return (
    <article aria-labelledby={heading} className="rounded-xl border bg-raised">
      <div className="flex items-center gap-2 px-4 py-3">
        <div className="min-w-0 flex-1 space-y-0.5">
          <p className="flex h-5 items-center gap-2 text-xs text-muted">
            <time dateTime={at}>{formatMoment(at)}</time>
            <span aria-live="polite" className="flex">
              {standing !== "applied" && (
                <Badge tone={standing === "undone" ? "neutral" : "warn"}>
                  {t.history.standings[standing]}
                </Badge>
              )}
            </span>
          </p>
          <h2
            id={heading}
            className={clsx("line-clamp-2 font-medium wrap-anywhere", standing === "undone" && "text-muted")}
          >
            {request}
          </h2>
          <button
            type="button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="group rounded-sm text-left text-sm text-muted transition hover:text-ink"
          >
            <Plain text={summary} />
            <ChevronRight className="-mt-0.5 ml-1 inline size-3.5 transition-transform group-aria-expanded:rotate-90" />
          </button>
        </div>
        {!entry.deleted && (
          <IconButton
            icon={MessageSquare}
            label={t.history.view}
            onClick={() => openConversation(conversation, { task })}
          />
        )}
        <ReversalButtons {...control} disabled={live} />
      </div>
      {live && <Note tone="info" text={t.history.live} className="mx-4 mb-3" />}
      <Refusal {...control} />
      {open && <Details entry={entry} />}
    </article>
  );
}

/** The journal has a task's changes, and its conversation's log what undo and redo did to them. */
async function fetchDetails(task: string, standing: Standing) {
  const [changes, events] = await Promise.all([
    host().Changes(task),
    standing === "applied" ? [] : host().Reversals(task),
  ]);
  const reversals = events.map(withStanding);
  return { changes, undone: undoneAmong(changes, reversals), latest: reversals.at(-1) };
}

function Details({ entry: { task, standing, deleted } }: { entry: HistoryEntry }) {
  const [compared, setCompared] = useState<Effect>();
  const { value, error } = useFetched(useCallback(() => fetchDetails(task, standing), [task, standing]));
  if (error) return <Note tone="bad" text={error} className="mx-4 mb-3" />;
  if (!value) {
    return (
      <div className="border-t px-4 py-3.5 text-muted">
        <Spinner />
      </div>
    );
  }
  return (
    <>
      <Kept conflicts={value.latest?.kept} />
      <Changes changes={value.changes} undone={value.undone} onCompare={deleted ? undefined : setCompared} />
      {compared && <WhatChanged task={task} change={compared} onClose={() => setCompared(undefined)} />}
      <Notes notes={value.latest?.notes} className="mx-4 mb-3" />
    </>
  );
}
