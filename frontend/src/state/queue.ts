// Requests that were sent during a task. Each starts when the one before it has completed, in any conversation.
import { create } from "zustand";
import { onEvent } from "@/bridge";
import { detach } from "./attachments";
import { returnDraft, sendDraft, type Draft } from "./draft";
import { showNotice } from "./store";

/** The waiting drafts of each conversation, oldest first. */
export const useQueues = create<Record<string, Draft[]>>(() => ({}));

/** The last start or end of a task in each conversation. The store may lag behind, and knows only the open one. */
const latest = new Map<string, { seq: number; completed: boolean }>();

const queueOf = (conversation: string) => useQueues.getState()[conversation] ?? [];

const setQueue = (conversation: string, drafts: Draft[]) => useQueues.setState({ [conversation]: drafts });

function take(conversation: string, draft: Draft): void {
  setQueue(
    conversation,
    queueOf(conversation).filter((other) => other !== draft),
  );
}

export function enqueue(conversation: string, draft: Draft): void {
  setQueue(conversation, [...queueOf(conversation), draft]);
  if (latest.get(conversation)?.completed) sendNext(conversation);
}

export function discard(conversation: string, draft: Draft): void {
  take(conversation, draft);
  draft.attachments.forEach(detach);
}

/** Moves a draft back into the composer, so that it cannot start while it is being edited. */
export function reopen(conversation: string, draft: Draft): void {
  take(conversation, draft);
  returnDraft(draft, conversation);
}

/** Reopens the latest draft, and says whether there was one. */
export function reopenLast(conversation: string): boolean {
  const draft = queueOf(conversation).at(-1);
  if (draft) reopen(conversation, draft);
  return draft !== undefined;
}

export function putFirst(conversation: string, draft: Draft): void {
  take(conversation, draft);
  setQueue(conversation, [draft, ...queueOf(conversation)]);
}

/** Starts the oldest draft. If the host refuses it, it stays, and a notice says why. */
export function sendNext(conversation: string): void {
  const [draft] = queueOf(conversation);
  if (!draft) return;
  take(conversation, draft);
  latest.set(conversation, { seq: latest.get(conversation)?.seq ?? 0, completed: false });
  sendDraft(draft, conversation).catch((rejection: unknown) => {
    putFirst(conversation, draft);
    showNotice(rejection);
  });
}

/** Works through the queues until the returned function is called. After any other end, a queue waits for the user. */
export function runQueues(): () => void {
  return onEvent((event) => {
    const { type, conversation, seq } = event;
    if ((type !== "task_started" && type !== "task_finished") || seq <= (latest.get(conversation)?.seq ?? 0))
      return;
    const completed = type === "task_finished" && event.state === "completed";
    latest.set(conversation, { seq, completed });
    if (completed) sendNext(conversation);
  });
}
