// Reading aloud is the host's work. The window says what is in front of the user, and shows what the host is doing.
import { create } from "zustand";
import { host, onSpeech, type Speech } from "@/bridge";
import { attempt, shownConversation, useStore } from "./store";
import { refreshSetup } from "./sync";

interface SpeechState {
  /** The task that is being read, while there is something to say. */
  reading?: string;
  /** The latest news with a notice, until it is dismissed or outdated. */
  noticed?: Speech;
}

export const useSpeech = create<SpeechState>(() => ({}));

export const stopSpeaking = () => attempt(host().StopSpeaking());

export const readAloud = (task: string) => attempt(host().ReadAloud(task));

export const setReadAloud = (on: boolean) => attempt(host().SetReadAloud(on).then(refreshSetup));

export const dismissSpeechNotice = () => useSpeech.setState({ noticed: undefined });

function hear(news: Speech): void {
  useSpeech.setState(({ noticed }) => ({
    reading: news.speaking ? news.task : undefined,
    // Another attempt outdates a failure.
    noticed: news.notice ? news : news.speaking && noticed?.failed ? undefined : noticed,
  }));
}

function stopOnEscape({ key, isComposing }: KeyboardEvent): void {
  if (key === "Escape" && !isComposing && useSpeech.getState().reading) stopSpeaking();
}

/** Follows the host's speech and keeps it to the conversation in view, until the returned function is called. */
export function followSpeech(): () => void {
  // Calls may overtake each other on their way to the host.
  let told = Promise.resolve();
  const listen = () => {
    dismissSpeechNotice();
    const conversation = shownConversation(useStore.getState()) ?? "";
    const tell = () => host().Listen(conversation);
    attempt((told = told.then(tell, tell)));
  };
  listen();
  const stopStore = useStore.subscribe((now, before) => {
    if (shownConversation(now) !== shownConversation(before)) listen();
  });
  const stopNews = onSpeech(hear);
  window.addEventListener("keydown", stopOnEscape, { capture: true });
  return () => {
    stopStore();
    stopNews();
    window.removeEventListener("keydown", stopOnEscape, { capture: true });
  };
}
