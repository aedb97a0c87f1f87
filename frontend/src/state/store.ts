import { create } from "zustand";
import {
  asError,
  type Conversation,
  type Desk,
  type Part,
  type Reference,
  type Setup,
  type Strategy,
} from "@/bridge";
import { emptyTranscript, isLive, type Transcript } from "./transcript";

export type SettingsPage =
  | "model"
  | "fallbacks"
  | "assistants"
  | "tools"
  | "commands"
  | "web"
  | "folders"
  | "approvals"
  | "images"
  | "search"
  | "usage"
  | "browser"
  | "mcp"
  | "voice"
  | "appearance"
  | "background"
  | "data";

/** A page takes the place of the open conversation. */
export type Page = "library" | "reminders" | "routines" | "history" | "sent" | "vault";

/** An attachment of a draft. Once the host has taken it, an image has an id and anything else a file. */
export interface Attachment {
  kind: "image" | "file";
  name: string;
  id?: string;
  file?: Reference;
}

/** A place in a conversation. */
export interface Place {
  task: string;
  part?: Part;
  /** Words to mark, and which of their occurrences in the part to show. */
  words?: string[];
  nth?: number;
  /** A control of the turn, which takes the focus. */
  control?: "previous" | "next" | "checkpoint";
}

export interface Store {
  /** Absent until the host has answered. */
  setup?: Setup;
  conversations: Conversation[];
  desk: Desk;
  /** The open conversation; absent for a new one. */
  current?: string;
  /** The transcript of the open conversation. */
  transcript: Transcript;
  /** Where the open conversation should scroll to. Each new object scrolls once. */
  sought?: Place;
  page?: Page;
  /** Goes up whenever the history or the vault may have changed. */
  revision: number;
  /** What was typed and not sent, by conversation. A new conversation's key is "". */
  drafts: Record<string, string>;
  /** The attachments of the drafts, by the same keys. */
  attachments: Record<string, Attachment[]>;
  /** The ids of the assistants that the user has switched to, by the same keys. */
  assistants: Record<string, string>;
  /** The strategy of new requests; absent for the default. */
  strategy?: Strategy;
  /** True if the next new conversation brainstorms. The host knows that of the others. */
  brainstorm?: boolean;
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
  revision: 0,
  drafts: {},
  attachments: {},
  assistants: {},
  visible: true,
}));

export const showNotice = (rejection: unknown) => useStore.setState({ notice: asError(rejection).message });

/** Lets work go on unwatched, and shows its failure as a notice. */
export function attempt(work: Promise<unknown>): void {
  work.catch(showNotice);
}

export const dismissNotice = () => useStore.setState({ notice: undefined });

export const showSettings = (page: SettingsPage | undefined) => useStore.setState({ settings: page });

export const showPage = (page: Page) => useStore.setState({ page });

export const togglePlan = () =>
  useStore.setState(({ strategy }) => ({ strategy: strategy ? undefined : "plan" }));

export const revise = () => useStore.setState(({ revision }) => ({ revision: revision + 1 }));

export function setDraft(text: string, conversation: string | undefined): void {
  useStore.setState(({ drafts }) => ({ drafts: { ...drafts, [conversation ?? ""]: text } }));
}

/** Returns the setup. The app renders nothing that calls this before the host has answered. */
export function useSetup(): Setup {
  const setup = useStore((store) => store.setup);
  if (!setup) throw new Error("the setup is not loaded");
  return setup;
}

/** Selects the open conversation, unless a page covers it. */
export const shownConversation = ({ current, page }: Store) => (page ? undefined : current);

/** Selects the open conversation's task that has yet to end. */
export const liveTask = ({ transcript }: Store) => transcript.tasks.findLast((task) => isLive(task.state));
