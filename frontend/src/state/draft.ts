// A draft on its way to the host.
import { host, type Started, type Strategy } from "@/bridge";
import { chosenAssistant } from "./assistants";
import { attachmentsOf, changeAttachments } from "./attachments";
import { setDraft, useStore, type Attachment } from "./store";

/** A request that has left the composer. */
export interface Draft {
  text: string;
  attachments: Attachment[];
  strategy?: Strategy;
  assistant?: string;
  brainstorm?: boolean;
}

/** Empties the open conversation's composer, and returns what it held. */
export function takeDraft(text: string): Draft {
  const store = useStore.getState();
  setDraft("", store.current);
  changeAttachments(store.current, () => []);
  return {
    text,
    attachments: attachmentsOf(store),
    strategy: store.strategy,
    assistant: chosenAssistant(store),
    brainstorm: store.current ? undefined : store.brainstorm,
  };
}

/** Puts a draft back into the composer, before what was typed since. */
export function returnDraft({ text, attachments }: Draft, conversation: string | undefined): void {
  const typedSince = useStore.getState().drafts[conversation ?? ""];
  setDraft([text, typedSince].filter(Boolean).join("\n"), conversation);
  changeAttachments(conversation, (since) => [...attachments, ...since]);
}

const some = (list: string[]) => (list.length > 0 ? list : undefined);

export function sendDraft(
  { text, attachments, strategy, assistant, brainstorm }: Draft,
  conversation?: string,
): Promise<Started> {
  return host().Submit({
    conversation,
    text: text.trim(),
    images: some(attachments.flatMap(({ id }) => id ?? [])),
    files: some(attachments.flatMap(({ file }) => file?.path ?? [])),
    strategy,
    assistant,
    brainstorm,
  });
}
