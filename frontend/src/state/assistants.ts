// Which assistant a request goes to. The host keeps a conversation with that of its latest task, unless told otherwise.
import { host, type Assistant } from "@/bridge";
import { useStore, type Store } from "./store";
import { refreshSetup } from "./sync";

/** The id of Steward as it comes. */
export const defaultAssistant = "default";

const find = ({ setup }: Store, id: string | undefined) => setup?.assistants?.find((one) => one.id === id);

/** Selects the id that the user has chosen for the open conversation, unless that assistant is gone. */
export function chosenAssistant(store: Store): string | undefined {
  const id = store.assistants[store.current ?? ""];
  return id === undefined ? undefined : (find(store, id)?.id ?? defaultAssistant);
}

/** Selects the assistant of the next request, or nothing for the default one. */
export const nextAssistant = (store: Store) =>
  find(store, chosenAssistant(store) ?? store.transcript.tasks.at(-1)?.started.assistant?.id);

export const chooseAssistant = (id: string) =>
  useStore.setState(({ assistants, current }) => ({ assistants: { ...assistants, [current ?? ""]: id } }));

export const saveAssistant = (assistant: Assistant) => host().SaveAssistant(assistant).then(refreshSetup);
export const deleteAssistant = (id: string) => host().DeleteAssistant(id).then(refreshSetup);
