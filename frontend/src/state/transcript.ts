import type * as wire from "@/bridge";
import { withOutput, type Passage } from "./output";

/** A step is one entry in a task's thought chain. */
export type Step =
  | { kind: "thinking" | "remark"; text: string }
  | { kind: "call"; call: wire.Call; output?: Passage[]; finished?: wire.CallFinished }
  | { kind: "card"; card: wire.Card; opened: string; decided?: wire.CardDecided }
  | { kind: "switch"; switched: wire.ModelSwitched }
  | { kind: "subtask"; started: wire.SubtaskStarted; finished?: wire.SubtaskFinished }
  | { kind: "compaction"; event: wire.HistoryCompacted }
  | { kind: "warning"; event: wire.GuardWarned }
  | { kind: "description"; event: wire.ImageDescribed }
  | { kind: "refusal"; checks: wire.Check[] };

type CallStep = Extract<Step, { kind: "call" }>;

/** Returns the id of the subtask that a step is part of. */
export function subtaskOf(step: Step): string | undefined {
  if (step.kind === "call") return step.call.subtask;
  if (step.kind === "card") return step.card.subtask;
  return step.kind === "compaction" || step.kind === "warning" ? step.event.subtask : undefined;
}

export type Reversal = wire.TaskUndone | wire.TaskRedone;

/** A task is one request and all that came of it. */
export interface Task {
  started: wire.TaskStarted;
  state: wire.State;
  steps: Step[];
  plan?: wire.PlanUpdated;
  /** The last version of each that it showed. */
  prototypes?: wire.PrototypeShown[];
  /** Its last change to each surface. */
  surfaces?: wire.SurfaceUpdated[];
  /** How full the model's window was at the latest reply. */
  context?: wire.Context;
  /** The reasoning of the reply that is arriving. */
  thinking: string;
  /** The text of the latest reply, while it may still turn out to be the answer. */
  text: string;
  finished?: wire.TaskFinished;
  noted?: wire.FactsNoted;
  /** Each undo and redo, oldest first. */
  reversals: Reversal[];
}

/** A transcript is a conversation's events, folded. */
export interface Transcript {
  /** Every event up to this number is folded in. */
  seq: number;
  /** Events that must wait, in order: one before them is missing, or the first leads to another branch. */
  early: wire.Event[];
  /** The latest tasks of the branch that is shown. */
  tasks: Task[];
  /** True if the branch has tasks before these. */
  more: boolean;
}

export const emptyTranscript: Transcript = { seq: 0, early: [], tasks: [], more: false };

export const isLive = (state: wire.State) => !["completed", "failed", "cancelled"].includes(state);

/** Folds events into a transcript. They may be repeated, out of order, or of an unknown type. */
export function fold(transcript: Transcript, events: wire.Event[]): Transcript {
  let { seq, tasks } = transcript;
  const early: wire.Event[] = [];
  for (const event of [...transcript.early, ...events].sort((a, b) => a.seq - b.seq)) {
    if (event.seq === seq + 1 && !leavesBranch(tasks, event)) {
      tasks = place(tasks, event);
      seq = event.seq;
    } else if (event.seq > (early.at(-1)?.seq ?? seq)) {
      early.push(event);
    }
  }
  return { ...transcript, seq, early, tasks };
}

/** Folds a page of the host's thread, whose events are in order but not numbered without gaps. */
export const tasksOf = (events: wire.Event[]): Task[] => events.reduce(place, []);

const indexOf = (tasks: Task[], id: string) => tasks.findLastIndex(({ started }) => started.task === id);

/** Reports whether only the host knows which tasks are shown after an event. */
function leavesBranch(tasks: Task[], event: wire.Event): boolean {
  if (event.type !== "task_started") return event.type === "branch_switched";
  return event.revises !== undefined && indexOf(tasks, event.revises) < 0;
}

function place(tasks: Task[], event: wire.Event): Task[] {
  if (event.type === "task_started") {
    const revised = event.revises ? indexOf(tasks, event.revises) : -1;
    const before = revised < 0 ? tasks : tasks.slice(0, revised);
    return [
      ...before,
      { started: event, state: "pending", steps: [], thinking: "", text: "", reversals: [] },
    ];
  }
  const index = indexOf(tasks, event.task);
  const task = tasks[index];
  return task ? tasks.with(index, advance(task, event)) : tasks;
}

function advance(task: Task, event: wire.Event): Task {
  switch (event.type) {
    case "state_changed":
      return { ...task, state: event.state };
    case "thinking_delta":
      return { ...task, thinking: task.thinking + event.text };
    case "text_delta":
      return { ...task, text: task.text + event.text };
    case "reply_restarted":
      return { ...task, thinking: "", text: "" };
    case "model_replied":
      return {
        ...(event.calls > 0 ? keepRemark(keepThinking(task)) : keepThinking(task)),
        context: event.context,
      };
    case "call_started":
      return add(task, { kind: "call", call: event.call });
    case "call_output":
      return amendCall(task, event.call, (step) => ({ output: withOutput(step.output ?? [], event) }));
    case "call_finished":
      // A call that a crash cut short has no preview, and then what it had printed is all there is.
      return amendCall(task, event.call, ({ output }) => ({
        finished: event,
        output: event.preview ? undefined : output,
      }));
    case "card_opened":
      return add(task, { kind: "card", card: event.card, opened: event.at });
    case "card_decided":
      return amend(task, (step) =>
        step.kind === "card" && step.card.id === event.card ? { ...step, decided: event } : undefined,
      );
    case "model_switched":
      return add(task, { kind: "switch", switched: event });
    case "plan_updated":
      // With steps still to come, what looked like the answer was the report on one.
      return {
        ...(event.steps.some(({ stage }) => stage === "waiting") ? keepRemark(task) : task),
        plan: event,
      };
    case "subtask_started":
      return add(task, { kind: "subtask", started: event });
    case "subtask_finished":
      return amend(task, (step) =>
        step.kind === "subtask" && step.started.subtask === event.subtask
          ? { ...step, finished: event }
          : undefined,
      );
    case "prototype_shown":
      return {
        ...task,
        prototypes: [...(task.prototypes ?? []).filter(({ name }) => name !== event.name), event],
      };
    case "surface_updated":
      return { ...task, surfaces: withSurface(task.surfaces ?? [], event) };
    case "guard_warned":
      return add(task, { kind: "warning", event });
    case "history_compacted":
      return { ...add(task, { kind: "compaction", event }), context: event.context ?? task.context };
    case "image_described":
      return add(task, { kind: "description", event });
    case "claim_refused":
      return add(keepRemark(task), { kind: "refusal", checks: event.checks });
    case "task_finished":
      return finish(keepThinking(task), event);
    case "facts_noted":
      return { ...task, noted: event };
    case "task_undone":
    case "task_redone":
      return { ...task, reversals: [...task.reversals, withStanding(event)] };
    default:
      return task;
  }
}

function finish(task: Task, event: wire.TaskFinished): Task {
  const ended = { ...task, state: event.state, finished: event };
  if (event.state === "completed") return { ...ended, text: event.reply };
  // What the user was reading when they pressed Stop stays. No other unchecked text poses as an answer.
  return event.reason === "stopped" ? ended : keepRemark(ended);
}

/** The first release logged no standing: its undo and redo were always whole. */
export function withStanding(event: Reversal): Reversal {
  return { ...event, standing: event.standing || (event.type === "task_undone" ? "undone" : "applied") };
}

function withSurface(updates: wire.SurfaceUpdated[], event: wire.SurfaceUpdated): wire.SurfaceUpdated[] {
  const index = updates.findIndex(({ surface }) => surface.id === event.surface.id);
  return index < 0 ? [...updates, event] : updates.with(index, event);
}

function add(task: Task, step: Step): Task {
  return { ...task, steps: [...task.steps, step] };
}

/** Replaces the first step for which change returns a new one. */
function amend(task: Task, change: (step: Step) => Step | undefined): Task {
  for (const [index, step] of task.steps.entries()) {
    const changed = change(step);
    if (changed) return { ...task, steps: task.steps.with(index, changed) };
  }
  return task;
}

/** Changes a call that has not finished. */
function amendCall(task: Task, id: string, change: (step: CallStep) => Partial<CallStep>): Task {
  return amend(task, (step) =>
    step.kind === "call" && step.call.id === id && !step.finished ? { ...step, ...change(step) } : undefined,
  );
}

function keepThinking(task: Task): Task {
  const text = task.thinking.trim();
  return { ...(text ? add(task, { kind: "thinking", text }) : task), thinking: "" };
}

function keepRemark(task: Task): Task {
  const text = task.text.trim();
  return { ...(text ? add(task, { kind: "remark", text }) : task), text: "" };
}
