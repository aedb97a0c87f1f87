import { Brain, LifeBuoy, MessageSquareText, ShieldX, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { t } from "@/i18n";
import { formatDuration } from "@/i18n/format";
import { useStore } from "@/state/store";
import { subtaskOf, type Step, type Task } from "@/state/transcript";
import { Spinner } from "@/ui/Button";
import { Checks } from "@/ui/Checks";
import { Disclosure } from "@/ui/Disclosure";
import { Plain } from "@/ui/Plain";
import { isWebAddress } from "@/ui/path";
import { CallStep } from "./CallStep";
import { CardStep } from "./CardStep";
import { CompactionStep } from "./CompactionStep";
import { DescriptionStep } from "./DescriptionStep";
import { StepRow } from "./StepRow";
import { SubtaskStep } from "./SubtaskStep";

// The first use loads Intl's tables, which would otherwise add 20 ms to the end of the first stream.
formatDuration(0);

/** A task's steps: open while it runs, and one line once it has ended, unless the user chose otherwise. */
export function Chain({ task }: { task: Task }) {
  const elsewhere = useStore((store) => store.desk.elsewhere?.includes(task.started.task) ?? false);
  const [chosen, setChosen] = useState<boolean>();
  const { finished, thinking } = task;
  const hidden = useStore((store) => store.setup?.preferences.hide_thinking);
  const all: Step[] = thinking.trim() ? [...task.steps, { kind: "thinking", text: thinking }] : task.steps;
  const steps = hidden ? all.filter(({ kind }) => kind !== "thinking") : all;
  const summary = (
    <>
      {!finished && task.state !== "awaiting_approval" && <Spinner />}
      <span aria-live="polite">{summarise(task, elsewhere)}</span>
    </>
  );
  if (steps.length === 0) {
    return finished || task.text ? null : (
      <p className="flex items-center gap-1.5 text-sm text-muted">{summary}</p>
    );
  }
  return (
    <Disclosure summary={summary} open={chosen ?? !finished} onOpenChange={setChosen}>
      <ol aria-label={t.chain.label} className="mt-2">
        <Steps steps={steps} task={task} />
      </ol>
    </Disclosure>
  );
}

const between = (start: string, end: string) => Date.parse(end) - Date.parse(start);

function summarise({ started, finished, state, steps }: Task, elsewhere: boolean): string | undefined {
  if (state === "awaiting_approval" && elsewhere) return t.chain.elsewhere;
  if (!finished) {
    const asks = steps.some((step) => step.kind === "card" && step.card.question && !step.decided);
    return asks ? t.question.waiting : t.chain.states[state];
  }
  const calls = steps.filter((step) => step.kind === "call").length;
  const compacted = steps.some((step) => step.kind === "compaction");
  const pages = finished.receipt.read.filter(({ path }) => isWebAddress(path)).length;
  const read = finished.receipt.read.length - pages;
  const waited = steps.reduce(
    (sum, step) => sum + (step.kind === "card" && step.decided ? between(step.opened, step.decided.at) : 0),
    0,
  );
  // An interrupted task is closed at the next start, which may be days later.
  const worked =
    finished.reason === "interrupted"
      ? t.chain.interrupted
      : t.chain.worked(formatDuration(between(started.at, finished.at) - waited));
  return [
    worked,
    calls > 0 && t.chain.calls(calls),
    read > 0 && t.chain.read(read),
    pages > 0 && t.chain.readPages(pages),
    compacted && t.compaction.brief,
  ]
    .filter(Boolean)
    .join(" · ");
}

const prose = "text-sm whitespace-pre-wrap text-muted wrap-anywhere";

/** Shows the steps of one subtask or, without one, the task's own. */
function Steps({ steps, task, subtask }: { steps: Step[]; task: Task; subtask?: string }) {
  return steps.map(
    (step, index) =>
      subtaskOf(step) === subtask && (
        <StepView key={index} step={step} task={task} arriving={index === task.steps.length} />
      ),
  );
}

function StepView({ step, task, arriving }: { step: Step; task: Task; arriving: boolean }) {
  switch (step.kind) {
    case "subtask":
      return (
        <SubtaskStep started={step.started} finished={step.finished} ended={task.finished !== undefined}>
          <Steps steps={task.steps} task={task} subtask={step.started.subtask} />
        </SubtaskStep>
      );
    case "compaction":
      return <CompactionStep event={step.event} />;
    case "description":
      return <DescriptionStep event={step.event} />;
    case "warning":
      return (
        <StepRow icon={<TriangleAlert className="text-warn" />}>
          <p className="text-sm wrap-anywhere">
            <Plain text={step.event.message} />
          </p>
        </StepRow>
      );
    case "call":
      return (
        <CallStep
          call={step.call}
          output={step.output}
          finished={step.finished}
          ended={task.finished !== undefined}
        />
      );
    case "card":
      return step.decided && <CardStep card={step.card} decided={step.decided} />;
    case "thinking":
      return (
        <StepRow icon={<Brain />}>
          <Disclosure key={String(arriving)} summary={t.chain.thinking} defaultOpen={arriving}>
            {/* A reversed column stays scrolled to its end as the text grows. */}
            <div
              tabIndex={0}
              className={`mt-1 flex max-h-40 overflow-y-auto ${arriving ? "flex-col-reverse" : ""}`}
            >
              <p className={prose}>{step.text}</p>
            </div>
          </Disclosure>
        </StepRow>
      );
    case "remark":
      return (
        <StepRow icon={<MessageSquareText />}>
          <p className={prose}>{step.text}</p>
        </StepRow>
      );
    case "switch":
      return (
        <StepRow icon={<LifeBuoy className="text-warn" />}>
          <p className="text-sm wrap-anywhere">
            {t.fallbacks.switched(step.switched.model, step.switched.host)}
          </p>
          <p className={prose}>{step.switched.cause}</p>
        </StepRow>
      );
    case "refusal":
      return (
        <StepRow icon={<ShieldX className="text-warn" />}>
          <p className="mb-1 text-sm">{t.chain.refused}</p>
          <Checks checks={step.checks} />
        </StepRow>
      );
  }
}
