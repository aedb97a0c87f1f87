// Keeps the store in step with the host.
import { host, onDeskChanged, onEvent, type Event } from "@/bridge";
import { speak } from "@/i18n";
import { absorb, refreshTranscript } from "./paging";
import { attempt, revise, useStore, type Store } from "./store";

/** Pushes are folded together this often, so that a fast stream costs one render for many tokens. */
const batchMillis = 30;

/** Returns a function that fetches a part of the store, and drops an answer that a later one overtook. */
function refresher(fetch: () => Promise<Partial<Store>>): () => Promise<void> {
  let asked = 0;
  let shown = 0;
  return async () => {
    const turn = ++asked;
    const part = await fetch();
    if (turn < shown) return;
    shown = turn;
    useStore.setState(part);
  };
}

export const refreshDesk = refresher(async () => ({ desk: await host().Desk() }));
export const refreshConversations = refresher(async () => ({ conversations: await host().Conversations() }));
export const refreshSetup = refresher(async () => {
  const setup = await host().Setup();
  await speak(setup.language ?? "en");
  return { setup };
});

/** Fetches all that a lost push, or another process, may have changed. */
export async function catchUp(): Promise<void> {
  revise();
  await Promise.all([refreshTranscript(), refreshConversations(), refreshDesk()]);
}

const changesList = (event: Event) => ["task_started", "state_changed", "task_finished"].includes(event.type);
const changesHistory = (event: Event) =>
  ["task_started", "task_finished", "task_undone", "task_redone"].includes(event.type);
const grantsFolder = (event: Event) => event.type === "card_decided" && event.decision === "allow_folder";

function receive(events: Event[]): void {
  absorb(events);
  if (useStore.getState().transcript.early.length > 0) attempt(catchUp());
  else if (events.some(changesList)) attempt(refreshConversations());
  if (events.some(changesHistory)) revise();
  if (events.some(grantsFolder)) attempt(refreshSetup());
}

/** Loads the store and follows the host until the returned function is called. */
export function connect(): () => void {
  const batch: Event[] = [];
  const stopEvents = onEvent((event) => {
    if (batch.push(event) === 1) setTimeout(() => receive(batch.splice(0)), batchMillis);
  });
  const stopDesk = onDeskChanged(() => attempt(refreshDesk()));
  const refresh = () => attempt(Promise.all([refreshSetup(), catchUp()]));
  window.addEventListener("focus", refresh);
  refresh();
  return () => {
    stopEvents();
    stopDesk();
    window.removeEventListener("focus", refresh);
  };
}
