// Recordings on their way to the composer. They are kept in memory alone.
import { create } from "zustand";
import { asError, host } from "@/bridge";
import { attempt } from "@/state/store";
import { insert } from "./insert";

/** What was said in one hold of the microphone, or why nothing could be. */
export interface Take {
  id: string;
  conversation?: string;
  /** Absent once there is nothing left to transcribe. */
  wav?: string;
  /** Why it is not being transcribed. */
  halt?: Halt;
}

export interface Halt {
  /** With "server", the remedy may be in Settings. */
  cause: "server" | "sound" | "interruption";
  message: string;
}

export const useTakes = create<Take[]>(() => []);

const change = (update: (takes: Take[]) => Take[]) => useTakes.setState(update, true);

const isWanted = (id: string) => useTakes.getState().some((take) => take.id === id);

const drop = (id: string) => change((takes) => takes.filter((take) => take.id !== id));

const put = (take: Take) => change((takes) => [...takes.filter(({ id }) => id !== take.id), take]);

/** Shows why there is no text. A recording that comes with it can still be transcribed. */
export const report = (halt: Halt, conversation: string | undefined, wav?: string) =>
  put({ id: crypto.randomUUID(), conversation, wav, halt });

/** Takes away the messages that hold no recording. */
export const clearMessages = () => change((takes) => takes.filter(({ wav }) => wav));

/** One goes after the other, so that their words stand in the order in which they were said. */
let queue = Promise.resolve();

export function transcribe(wav: string, conversation: string | undefined): void {
  const id = crypto.randomUUID();
  put({ id, conversation, wav });
  queue = queue.then(async () => {
    if (!isWanted(id)) return;
    try {
      const words = await host().Transcribe({ id, conversation, wav });
      if (isWanted(id)) insert(words, conversation);
      drop(id);
    } catch (rejection) {
      const { code, message } = asError(rejection);
      if (!isWanted(id)) return;
      if (code === "invalid") put({ id, conversation, halt: { cause: "sound", message } });
      else put({ id, conversation, wav, halt: { cause: "server", message } });
    }
  });
}

export function retry({ id, wav, conversation }: Take): void {
  drop(id);
  if (wav) transcribe(wav, conversation);
}

export function discard({ id, halt }: Take): void {
  drop(id);
  if (!halt) attempt(host().CancelTranscription(id));
}
