// What the user can do that changes the store. Unless it says otherwise, each rejects with the host's refusal.
import {
  host,
  type Answer,
  type Connection,
  type Fallback,
  type ModelID,
  type CommandRule,
  type Preferences,
  type Price,
  type Server,
  type Setup,
  type Started,
  type VaultCaps,
} from "@/bridge";
import { speak } from "@/i18n";
import type { Reversing } from "@/ui/useReversal";
import { returnDraft, sendDraft, takeDraft } from "./draft";
import { reach } from "./paging";
import { attempt, dismissNotice, revise, setDraft, showNotice, useStore, type Place } from "./store";
import { catchUp, refreshDesk } from "./sync";
import { emptyTranscript } from "./transcript";

function select(conversation: string | undefined): void {
  if (conversation === useStore.getState().current) return;
  useStore.setState({ current: conversation, transcript: emptyTranscript, sought: undefined });
}

/** Opens a conversation, at its end or at a place, or with no id a new one. */
export function openConversation(id?: string, place?: Place): void {
  select(id);
  useStore.setState({ page: undefined, sought: place });
  attempt(catchUp().then(() => place && reach(place.task)));
}

/** Opens a task's conversation. Once the task has begun, nothing may report that it has not. */
async function follow(started: Started): Promise<void> {
  select(started.conversation);
  useStore.setState({ sought: undefined });
  const caughtUp = catchUp();
  attempt(caughtUp);
  await Promise.allSettled([caughtUp]);
}

/** Sends a draft. If the host refuses it, it goes back into the composer and a notice says why. */
export async function submit(text: string): Promise<void> {
  const conversation = useStore.getState().current;
  const draft = takeDraft(text);
  dismissNotice();
  try {
    const started = await sendDraft(draft, conversation);
    if (!conversation) {
      setDraft(useStore.getState().drafts[""] ?? "", started.conversation);
      setDraft("", conversation);
      useStore.setState({ brainstorm: undefined });
    }
    if (useStore.getState().current === conversation) await follow(started);
  } catch (rejection) {
    returnDraft(draft, conversation);
    showNotice(rejection);
  }
}

export async function runSample(): Promise<void> {
  await follow(await host().RunSample());
}

export async function resume(task: string): Promise<void> {
  await follow(await host().Resume(task));
}

export const reverse = (task: string, how: Reversing) => host()[how](task).finally(catchUp);
export const restore = (ids: string[]) => host().RestoreFromVault(ids).finally(revise);
export const purge = (ids: string[]) => host().PurgeFromVault(ids).finally(revise);
export const setVaultCaps = (caps: VaultCaps) => host().SetVaultCaps(caps).finally(revise);
export const decide = (answer: Answer) => host().Decide(answer).finally(refreshDesk);
export const dismissAlarm = (id: string) => host().DismissAlarm(id).finally(refreshDesk);
export const snoozeAlarm = (id: string, minutes: number) =>
  host().SnoozeAlarm(id, minutes).finally(refreshDesk);
export const dismissDeskNotice = (id: string) => host().DismissNotice(id).finally(refreshDesk);

const keep = (setup: Setup) => useStore.setState({ setup });

export const saveConnection = (connection: Connection) => host().SaveConnection(connection).then(keep);
export const forgetModel = (server: Server) => host().ForgetModel(server).then(keep);
export const saveFallbacks = (fallbacks: Fallback[]) => host().SaveFallbacks(fallbacks).then(keep);
export const removeModel = (name: string) => host().RemoveModel(name).then(keep).finally(revise);
export const saveDescriber = (connection: Connection | null) => host().SaveDescriber(connection).then(keep);
export const setBlind = (model: string, blind: boolean) => host().SetBlind(model, blind).then(keep);
export const savePrice = (id: ModelID, price: Price | null) => host().SavePrice(id, price).finally(revise);
export const grantFolder = (path: string) => host().GrantFolder(path).then(keep);
export const chooseWorkspace = (path: string) => host().ChooseWorkspace(path).then(keep);
export const switchTools = (names: string[], on: boolean) => host().SwitchTools(names, on).finally(revise);
export const saveCommandRule = (rule: CommandRule, old?: CommandRule) =>
  host()
    .SaveCommandRule(rule, old ?? null)
    .finally(revise);
export const removeCommandRule = (rule: CommandRule) => host().RemoveCommandRule(rule).finally(revise);
export const markLocalOnly = (path: string, marked: boolean) => host().MarkLocalOnly(path, marked).then(keep);
export const revokeFolder = (path: string) => host().RevokeFolder(path).then(keep);

let lastSave: Promise<unknown> = Promise.resolve();

/** Saves in turn: the host takes the preferences whole, so overlapping saves would undo each other. */
export function changePreferences(change: (preferences: Preferences) => Partial<Preferences>): Promise<void> {
  const save = lastSave.then(async () => {
    const { preferences } = await host().Setup();
    const setup = await host().SavePreferences({ ...preferences, ...change(preferences) });
    await speak(setup.language ?? "en");
    keep(setup);
  });
  lastSave = Promise.allSettled([save]);
  return save;
}
