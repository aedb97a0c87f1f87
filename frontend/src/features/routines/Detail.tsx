import { ArrowLeft, Pause, Pencil, Play, ShieldOff, Trash2, Zap } from "lucide-react";
import { useState, type ReactNode } from "react";
import { host, type Permit, type Routine } from "@/bridge";
import { t } from "@/i18n";
import { formatDollars } from "@/i18n/format";
import { showDialog } from "@/state/dialog";
import { showRoutine } from "@/state/routines";
import { revise } from "@/state/store";
import { refreshConversations } from "@/state/sync";
import { isLive } from "@/state/transcript";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Confirm } from "@/ui/Confirm";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { Page, type TitleRef } from "@/ui/Page";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { useAction } from "@/ui/useAction";
import { Grant } from "./Grant";
import { Runs } from "./Runs";
import { Hindrance, RoutineBadge, When } from "./Status";

interface Props {
  routine: Routine;
  /** Goes up when the host has news of the routines. */
  news: number;
  error: string | undefined;
  titleRef: TitleRef;
}

/** Something that cannot be taken back, and so is asked first. */
interface Question {
  words: { title: string; warning: string; label: string };
  act: () => Promise<unknown>;
}

export function Detail({ routine, news, error, titleRef }: Props) {
  const { id, name, request, paused, cap, grant, last } = routine;
  const words = t.routines;
  const action = useAction();
  const act = (work: () => Promise<unknown>) => singleClick(() => action.run(() => work().finally(revise)));
  const [question, setQuestion] = useState<Question>();
  const close = () => setQuestion(undefined);
  const narrow = (grant: Permit[]) => host().SaveRoutine({ ...routine, grant });
  const remove = () => host().DeleteRoutine(id).then(refreshConversations);
  return (
    <Page titleRef={titleRef} words={{ title: reveal(name), lead: "" }} error={error} onRetry={revise}>
      <div className="-mt-2 flex flex-wrap items-center gap-2">
        <Button look="ghost" icon={ArrowLeft} className="mr-auto -ml-3" onClick={() => showRoutine()}>
          {words.all}
        </Button>
        <Button
          icon={Zap}
          // A card may wait for hours, and a spinner would keep the processor awake.
          disabled={paused || last?.state === "awaiting_approval"}
          busy={last && isLive(last.state) && last.state !== "awaiting_approval"}
          onClick={act(() => host().RunRoutine(id))}
        >
          {words.run}
        </Button>
        <Button icon={paused ? Play : Pause} onClick={act(() => host().PauseRoutine(id, !paused))}>
          {paused ? words.resume : words.pause}
        </Button>
        <Button icon={Pencil} onClick={() => showDialog({ kind: "routine", routine })}>
          {words.edit}
        </Button>
        <Button icon={Trash2} onClick={() => setQuestion({ words: words.deleting, act: remove })}>
          {words.deleting.label}
        </Button>
      </div>
      <Note tone="bad" text={action.error} />
      <Hindrance routine={routine} />
      <div className="space-y-2 rounded-xl border bg-raised px-4 py-3">
        <div className="flex items-start justify-between gap-3">
          <When routine={routine} />
          <RoutineBadge routine={routine} />
        </div>
        <p className="whitespace-pre-wrap wrap-anywhere">
          <Plain text={request} multiline />
        </p>
        <p className="text-sm text-muted">{words.capIs(formatDollars(cap))}</p>
      </div>
      <Section title={words.grant}>
        <Grant
          routine={routine}
          warning={words.forGood}
          onNarrow={(grant) => narrow(grant).finally(revise)}
          onRemove={(grant) => setQuestion({ words: words.removing, act: () => narrow(grant) })}
        />
        {grant.length > 0 && (
          <Button
            size="small"
            icon={ShieldOff}
            onClick={() => setQuestion({ words: words.revoking, act: () => host().RevokeRoutine(id) })}
          >
            {words.revoking.label}
          </Button>
        )}
      </Section>
      <Section title={words.runs}>
        <Runs routine={id} news={news} />
      </Section>
      {question && (
        <Dialog title={question.words.title} onClose={close} className="max-w-md">
          <Confirm
            {...question.words}
            onCancel={close}
            onConfirm={async () => {
              await question.act().finally(revise);
              close();
              // The button that opened the dialog is about to go.
              setTimeout(() => titleRef.current?.focus({ preventScroll: true }));
            }}
          />
        </Dialog>
      )}
    </Page>
  );
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section aria-label={title} className="mt-3 space-y-2">
      <h2 className="font-medium">{title}</h2>
      {children}
    </section>
  );
}
