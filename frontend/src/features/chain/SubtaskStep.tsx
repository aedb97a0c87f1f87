import type { ReactNode } from "react";
import type { SubtaskFinished, SubtaskStarted } from "@/bridge";
import { t } from "@/i18n";
import { Badge } from "@/ui/Badge";
import { Disclosure } from "@/ui/Disclosure";
import { Plain } from "@/ui/Plain";
import { StageIcon } from "@/ui/StageIcon";
import { StepRow } from "./StepRow";
import { Verbatim } from "./Verbatim";

interface Props {
  started: SubtaskStarted;
  finished: SubtaskFinished | undefined;
  /** Whether the whole task has ended. */
  ended: boolean;
  /** The subtask's own steps. */
  children: ReactNode;
}

export function SubtaskStep({ started, finished, ended, children }: Props) {
  const summary = (
    <>
      <Badge>{t.subtask.badge}</Badge>
      {started.assistant && (
        <Badge tone="accent">
          <Plain text={[started.assistant.name, started.model].filter(Boolean).join(" · ")} />
        </Badge>
      )}
      <span className="truncate text-ink">
        <Plain text={started.goal} />
      </span>
    </>
  );
  return (
    <StepRow icon={<StageIcon stage={finished?.stage ?? "running"} ended={ended} />}>
      <Disclosure key={finished?.stage} summary={summary} defaultOpen={!finished}>
        <div className="mt-2 space-y-2">
          <ol aria-label={t.subtask.steps}>{children}</ol>
          {finished && <Verbatim title={t.subtask.report} text={finished.report} />}
        </div>
      </Disclosure>
    </StepRow>
  );
}
