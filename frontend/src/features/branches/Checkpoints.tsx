import { Flag, Trash2 } from "lucide-react";
import { useCallback, useRef, useState, type FormEvent } from "react";
import { host, type Checkpoint } from "@/bridge";
import { t } from "@/i18n";
import { formatMoment } from "@/i18n/format";
import { goBack, nameCheckpoint } from "@/state/branches";
import { closeDialog } from "@/state/dialog";
import { attempt, useStore } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Field } from "@/ui/Field";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { useAction } from "@/ui/useAction";
import { useLocked } from "./outline";

/** Lists the open conversation's checkpoints, and names the point after a task: by default, the last. */
export function Checkpoints({ conversation, task }: { conversation: string; task?: string }) {
  const last = useStore((store) => store.transcript.tasks.at(-1)?.started.task);
  const locked = useLocked();
  const { value, error } = useFetched(useCallback(() => host().Outline(conversation), [conversation]));
  const [typed, setTyped] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const saving = useAction();
  const here = task ?? last;
  const named = value?.checkpoints.find((checkpoint) => checkpoint.task === here)?.name;
  const name = typed ?? named ?? "";
  const words = t.checkpoints;

  const save = (event: FormEvent) => {
    event.preventDefault();
    if (here) saving.run(() => nameCheckpoint(here, name).then(closeDialog));
  };
  const returnTo = (task: string) => {
    closeDialog();
    attempt(goBack({ conversation, task }));
  };
  const remove = (task: string) => {
    input.current?.focus();
    saving.run(() => nameCheckpoint(task, ""));
  };
  return (
    <Dialog title={words.title} onClose={closeDialog} className="max-w-xl">
      <div className="space-y-4 overflow-y-auto p-5">
        <p className="text-muted">{words.lead}</p>
        <form onSubmit={save}>
          <Field
            ref={input}
            autoFocus
            label={here === last ? words.nameLast : words.nameThis}
            value={name}
            maxLength={120}
            onChange={({ target }) => setTyped(target.value)}
            beside={
              <Button type="submit" look="primary" busy={saving.busy} disabled={!name.trim()}>
                {named ? t.conversation.rename : words.save}
              </Button>
            }
          />
        </form>
        <Note tone="bad" text={saving.error ?? error} />
        {value?.checkpoints.length === 0 && (
          <p className="rounded-xl border border-dashed p-5 text-center text-sm text-muted">{words.empty}</p>
        )}
        <ul aria-label={words.title} className="divide-y rounded-xl border bg-raised empty:hidden">
          {value?.checkpoints.map((checkpoint) => (
            <li key={checkpoint.task} className="flex items-center gap-2 py-2.5 pr-2 pl-3.5 text-sm">
              <Summary checkpoint={checkpoint} />
              {checkpoint.task === last ? (
                <Badge tone="accent">{words.here}</Badge>
              ) : (
                <Button size="small" disabled={locked} onClick={() => returnTo(checkpoint.task)}>
                  {words.returnHere}
                </Button>
              )}
              <IconButton
                icon={Trash2}
                label={words.remove(checkpoint.name)}
                onClick={() => remove(checkpoint.task)}
              />
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}

function Summary({ checkpoint: { name, request, at, aside } }: { checkpoint: Checkpoint }) {
  return (
    <>
      <Flag className="mt-0.5 mr-1 self-start text-accent" />
      <div className="min-w-0 flex-1">
        <p className="flex gap-2 font-medium">
          <span className="truncate">
            <Plain text={name} />
          </span>
          {aside && <Badge>{t.checkpoints.aside}</Badge>}
        </p>
        <p className="truncate text-xs/5 text-muted">{`${formatMoment(at)} · ${request}`}</p>
      </div>
    </>
  );
}
