import { Play } from "lucide-react";
import { memo } from "react";
import { Answer } from "@/features/answer/Answer";
import { Markdown } from "@/features/answer/Markdown";
import { Actions } from "@/features/branches/Actions";
import { Milestone } from "@/features/branches/Milestone";
import { Request } from "@/features/branches/Request";
import { Versions } from "@/features/branches/Versions";
import { Chain } from "@/features/chain/Chain";
import { Plan } from "@/features/chain/Plan";
import { Plots } from "@/features/chain/Plots";
import { AttachedFiles } from "@/features/composer/AttachedFiles";
import { FollowUps } from "@/features/composer/FollowUps";
import { Noted } from "@/features/memory/Noted";
import { Produced } from "@/features/panel/Produced";
import { Prototype } from "@/features/prototype/Prototype";
import { Ending } from "@/features/receipt/Ending";
import { Receipt } from "@/features/receipt/Receipt";
import { ReadButton } from "@/features/speech/ReadButton";
import { Offer } from "@/features/routines/Offer";
import { RunNotice } from "@/features/routines/RunNotice";
import { Submitted } from "@/features/surface/Submitted";
import { Surfaces } from "@/features/surface/Surfaces";
import { t, useLanguage } from "@/i18n";
import type { Task } from "@/state/transcript";
import { currentCitations } from "@/state/whereabouts";
import { Avatar } from "@/ui/Avatar";
import { Badge } from "@/ui/Badge";
import { CopyButton } from "@/ui/CopyButton";
import { Plain } from "@/ui/Plain";
import { Preview } from "@/ui/Preview";

interface Props {
  task: Task;
  latest: boolean;
  /** The user is unfolding steps, which must not scroll away as they grow. */
  onInspect: () => void;
}

/** One request and all that came of it. */
export const Turn = memo(function Turn({ task, latest, onInspect }: Props) {
  useLanguage();
  const { started, finished, text } = task;
  const complete = task.state === "completed";
  const actions = finished && <Actions started={started} />;
  const sample = started.replay && started.model === "sample";
  const offer = complete && !started.routine && !sample && <Offer task={started.task} />;
  return (
    <article data-task={started.task} className="scroll-mt-4 space-y-3">
      {started.routine && !started.resumes && <RunNotice routine={started.routine} />}
      {started.images && !started.resumes && (
        <div className="mb-2 ml-auto flex max-w-[85%] flex-wrap justify-end gap-2">
          {started.images.map((image) => (
            <Preview
              key={image.id}
              image={image}
              className="h-32 max-w-60 min-w-16 rounded-xl border object-cover"
            />
          ))}
        </div>
      )}
      <AttachedFiles files={started.files} />
      {started.resumes ? (
        <div className="flex items-center gap-2 text-sm text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
          <Play className="size-3.5" />
          {t.thread.resumed}
          <Versions started={started} />
        </div>
      ) : started.submitted ? (
        <div className="*:not-last:mb-0.5">
          <Submitted submitted={started.submitted} />
          <Versions started={started} />
        </div>
      ) : (
        <Request started={started} />
      )}
      {started.assistant && (
        <p className="flex items-center gap-2 text-sm font-medium">
          <Avatar name={started.assistant.name} />
          <Plain text={started.assistant.name} />
        </p>
      )}
      {started.brainstorm && (
        <p className="flex">
          <Badge tone="accent">{t.brainstorm.name}</Badge>
        </p>
      )}
      {started.replay && (
        <p className="flex gap-2 text-sm text-muted">
          <Badge tone="accent">{t.sample.badge}</Badge>
          {t.sample.label}
        </p>
      )}
      <div className="space-y-3 empty:hidden" onClick={onInspect}>
        <Chain task={task} />
        {task.plan && <Plan plan={task.plan} ended={finished !== undefined} />}
      </div>
      <Plots steps={task.steps} />
      {task.prototypes?.map((shown) => (
        <Prototype key={shown.seq} shown={shown} />
      ))}
      <Surfaces task={task} Markdown={Markdown} onInspect={onInspect} />
      {text && (
        <Answer
          text={text}
          citations={currentCitations(task)}
          complete={complete}
          arriving={!finished}
          actions={
            <>
              <ReadButton task={started.task} />
              {actions}
            </>
          }
        />
      )}
      {finished && <Ending finished={finished} latest={latest} images={Boolean(started.images)} />}
      {finished && !(text && complete) && (
        <div className="-mt-1 -ml-1.5 flex">
          {text && <CopyButton text={text} label={t.answer.copy} />}
          {actions}
        </div>
      )}
      {finished && <Produced finished={finished} />}
      {finished && <Receipt finished={finished} reversals={task.reversals} offer={offer} />}
      {task.noted && <Noted noted={task.noted} />}
      {finished && latest && <FollowUps finished={finished} />}
      <Milestone started={started} latest={latest} />
    </article>
  );
});
