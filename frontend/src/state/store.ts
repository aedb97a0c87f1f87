import { create } from "zustand";
import { asError, type Conversation, type Desk, type Setup } from "@/bridge";
import { emptyTranscript, type Transcript } from "./transcript";

export type SettingsPage = "model" | "folders" | "approvals" | "appearance";

export interface Store {
  /** Absent until the host has answered. */
  setup?: Setup;
  conversations: Conversation[];
  desk: Desk;
  /** The open conversation; absent for a new one. */
  current?: string;
  /** The transcript of the open conversation. */
  transcript: Transcript;
  /** What was typed and not sent, by conversation. A new conversation's key is "". */
  drafts: Record<string, string>;
  /** The page of the Settings dialog, while that is open. */
  settings?: SettingsPage;
  visible: boolean;
  /** The latest failure that has no place of its own to be shown. */
  notice?: string;
}

export const useStore = create<Store>(() => ({
  conversations: [],
  desk: { cards: [], alarms: [] },
  transcript: emptyTranscript,
  drafts: {},
  visible: true,
}));

/** Lets work go on unwatched, and shows its failure as a notice. */
export function attempt(work: Promise<unknown>): void {
  work.catch((rejection: unknown) => useStore.setState({ notice: asError(rejection).message }));
}

export const dismissNotice = () => useStore.setState({ notice: undefined });

export const showSettings = (page: SettingsPage | undefined) => useStore.setState({ settings: page });

export function setDraft(text: string, conversation = useStore.getState().current): void {
  useStore.setState(({ drafts }) => ({ drafts: { ...drafts, [conversation ?? ""]: text } }));
}
