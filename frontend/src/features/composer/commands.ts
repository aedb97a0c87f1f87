// "/" runs a command in the host. Nothing of it goes to the model, and only the composer's own keys and buttons lead here.
import { create } from "zustand";
import { host, type SlashResult, type Stance } from "@/bridge";
import { openConversation } from "@/state/actions";
import { chosenAssistant } from "@/state/assistants";
import { exportConversation } from "@/state/conversations";
import { showDialog } from "@/state/dialog";
import { returnDraft } from "@/state/draft";
import { focusComposer } from "@/state/focus";
import {
  attempt,
  dismissNotice,
  setDraft,
  showNotice,
  showPage,
  showSettings,
  useStore,
  type Store,
} from "@/state/store";
import { catchUp, refreshSetup } from "@/state/sync";

/** A command that takes longer than this says that it is running. */
const patienceMillis = 250;

/** What the latest command said, in the conversation that it was typed in. It has no result while it runs. */
export interface Reply {
  conversation?: string;
  line: string;
  result?: SlashResult;
}

export const useReply = create<{ reply?: Reply }>(() => ({}));

/** The command whose reply is still wanted. */
let awaited: Reply | undefined;

/** Takes the reply away and stops its command, and says whether the open conversation showed one. */
export function dismissReply(): boolean {
  const { reply } = useReply.getState();
  if (!reply || reply.conversation !== useStore.getState().current) return false;
  if (!reply.result) {
    awaited = undefined;
    attempt(host().CancelSlash());
  }
  useReply.setState({ reply: undefined });
  return true;
}

/** Only the host knows whether such text is a command. A path goes on after its first name. */
export const mayBeCommand = (draft: string) => /^\s*[/／][\w-]*(\s|$)/.test(draft);

export const stanceOf = (store: Store): Stance => ({
  conversation: store.current,
  strategy: store.strategy,
  assistant: chosenAssistant(store),
  brainstorm: store.current ? undefined : store.brainstorm,
});

/** The commands that the host leaves to the window. */
const pages: Record<string, (conversation: string) => unknown> = {
  checkpoints: (conversation) => showDialog({ kind: "checkpoints", conversation }),
  export: exportConversation,
  history: () => showPage("history"),
  vault: () => showPage("vault"),
  tools: () => showSettings("tools"),
  settings: () => showSettings("model"),
};

/** Takes over what a command changed, and no more: the user may have gone on meanwhile. */
function adopt(before: Stance, after: Stance): void {
  const { conversation, strategy, assistant, brainstorm } = after;
  if (strategy !== before.strategy) useStore.setState({ strategy });
  if (!conversation) useStore.setState({ brainstorm });
  if (conversation !== before.conversation) openConversation(conversation);
  else if (assistant && assistant !== before.assistant)
    useStore.setState(({ assistants }) => ({
      assistants: { ...assistants, [conversation ?? ""]: assistant },
    }));
}

/** Runs a line, and returns the request that comes of it, if any: the line itself, if it is no command. */
async function run(line: string, stance: Stance): Promise<string | undefined> {
  const reply: Reply = (awaited = { conversation: stance.conversation, line });
  const timer = setTimeout(() => awaited === reply && useReply.setState({ reply }), patienceMillis);
  let result;
  try {
    result = await host().RunSlash(stance, line);
  } catch (rejection) {
    if (awaited !== reply) return undefined; // the user stopped it
    throw rejection;
  } finally {
    clearTimeout(timer);
    if (awaited === reply) useReply.setState({ reply: undefined });
  }
  if (!result) return line;

  adopt(stance, result.stance);
  if (result.changed) await Promise.all([refreshSetup(), catchUp()]);
  if (result.delegated) {
    await pages[result.command]?.(stance.conversation ?? "");
  } else if (result.departure) {
    const { task, revised, line } = result.departure;
    const take = () => run(line, stance).then(focusComposer);
    showDialog({ kind: "departure", departure: { task, revised, take } });
  } else if (result.text && !result.request && awaited === reply) {
    useReply.setState({ reply: { ...reply, result } });
  }
  return result.request;
}

/** Sends a request, and says whether it could. */
export type Sender = (text: string) => boolean;

/** Empties the composer and runs a line, which may take a moment to know. What is refused goes back into the composer. */
export function runCommand(line: string, send: Sender, meant?: Promise<string | undefined>): void {
  const stance = stanceOf(useStore.getState());
  const giveBack = (text: string) => returnDraft({ text, attachments: [] }, stance.conversation);
  setDraft("", stance.conversation);
  dismissNotice();
  void (async () => {
    try {
      const chosen = meant ? await meant : line;
      const request = chosen && (await run(chosen, stance));
      if (request && (useStore.getState().current !== stance.conversation || !send(request)))
        giveBack(request);
    } catch (rejection) {
      giveBack(line);
      showNotice(rejection);
    }
  })();
}
