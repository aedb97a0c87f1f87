// What the user can do to a conversation as a whole. Each rejects with the host's refusal.
import { host, onEvent, type Amendment } from "@/bridge";
import { openConversation } from "./actions";
import { changeAttachments, detach } from "./attachments";
import { discard, useQueues } from "./queue";
import { attempt, setDraft, shownConversation, useStore } from "./store";
import { catchUp, refreshConversations } from "./sync";

export const amend = (id: string, amendment: Amendment) =>
  host().Amend(id, amendment).finally(refreshConversations);

export async function deleteConversation(id: string): Promise<void> {
  await host().DeleteConversation(id);
  const { current, page, attachments } = useStore.getState();
  attachments[id]?.forEach(detach);
  changeAttachments(id, () => []);
  setDraft("", id);
  useQueues.getState()[id]?.forEach((draft) => discard(id, draft));
  if (current === id) openConversation();
  useStore.setState({ page });
  await catchUp();
}

/** Asks where to save the branch that a conversation shows, as Markdown. */
export async function exportConversation(conversation: string): Promise<void> {
  const [{ title }, { events }, { toMarkdown }] = await Promise.all([
    host().Conversation(conversation),
    host().Thread({ conversation, all: true }),
    import("./markdown"),
  ]);
  const outlines = new Map<number, string>();
  for (const event of events) {
    if (event.type === "surface_updated" && !event.submitted)
      outlines.set(event.seq, await host().OutlineSurface(event.surface));
  }
  await host().SaveAs(`${title}.md`, toMarkdown(title, events, outlines));
}

/** Marks a conversation whose task ends out of sight until it is shown, and returns a function that stops this. */
export function markUnseen(): () => void {
  const stopEvents = onEvent(({ type, conversation }) => {
    if (type === "task_finished" && conversation !== shownConversation(useStore.getState()))
      attempt(amend(conversation, { unseen: true }));
  });
  const stopStore = useStore.subscribe((store, before) => {
    const shown = shownConversation(store);
    if (shown === shownConversation(before) && store.conversations === before.conversations) return;
    if (!shown || !store.conversations.some(({ id, unseen }) => id === shown && unseen)) return;
    // Without a refresh after a failure, or the two would chase each other.
    attempt(host().Amend(shown, { unseen: false }).then(refreshConversations));
  });
  return () => {
    stopEvents();
    stopStore();
  };
}
