import { ArrowUpToLine, Clock, Paperclip, Pencil, Play, X } from "lucide-react";
import { t } from "@/i18n";
import { discard, putFirst, reopen, sendNext, useQueues } from "@/state/queue";
import { Button, IconButton } from "@/ui/Button";

interface Props {
  conversation: string;
  running: boolean;
  /** A row is gone, and with it the focus. */
  onChanged: () => void;
}

/** The requests that wait for the running task. */
export function Queue({ conversation, running, onChanged }: Props) {
  const drafts = useQueues((queues) => queues[conversation]);
  if (!drafts?.length) return null;
  return (
    <section aria-label={t.queue.label} className="mx-3 rounded-t-xl border border-b-0 bg-sunken text-sm">
      <div className="flex h-9 items-center gap-2 pr-1.5 pl-3 text-xs text-muted">
        <Clock className="size-3.5" />
        <p role="status" className="flex-1">
          {running ? t.queue.waiting(drafts.length) : t.queue.paused}
        </p>
        {!running && (
          <Button
            size="small"
            icon={Play}
            className="text-ink"
            onClick={() => {
              sendNext(conversation);
              onChanged();
            }}
          >
            {t.queue.sendNext}
          </Button>
        )}
      </div>
      <ol className="max-h-24 overflow-y-auto pb-1">
        {drafts.map((draft, index) => {
          const act = (action: typeof discard) => () => {
            action(conversation, draft);
            onChanged();
          };
          return (
            <li key={index} className="flex items-center gap-0.5 pr-1.5 pl-3">
              <span className="min-w-0 flex-1 truncate">{draft.text}</span>
              {draft.attachments.length > 0 && (
                <span className="mx-1.5 flex items-center gap-1 text-xs text-muted">
                  <Paperclip className="size-3.5" aria-label={t.attachments.list} />
                  {draft.attachments.length}
                </span>
              )}
              {index > 0 && <IconButton icon={ArrowUpToLine} label={t.queue.first} onClick={act(putFirst)} />}
              <IconButton icon={Pencil} label={t.queue.edit} onClick={act(reopen)} />
              <IconButton icon={X} label={t.queue.remove} onClick={act(discard)} />
            </li>
          );
        })}
      </ol>
    </section>
  );
}
