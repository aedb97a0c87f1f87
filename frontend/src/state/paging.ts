// The transcript holds the end of the open conversation's branch, and reaches back as far as is asked.
import { host, type Event } from "@/bridge";
import { useStore, type Place } from "./store";
import { fold, tasksOf } from "./transcript";

export function absorb(events: Event[]): void {
  const { current, transcript } = useStore.getState();
  const own = events.filter((event) => event.conversation === current);
  if (own.length > 0) useStore.setState({ transcript: fold(transcript, own) });
}

/** Brings the transcript up to date: by the events that it lacks or, where those will not do, afresh. */
export async function refreshTranscript(): Promise<void> {
  const { current, transcript } = useStore.getState();
  if (!current) return;
  if (transcript.seq > 0) absorb(await host().Events(current, transcript.seq));
  if (transcript.seq === 0 || useStore.getState().transcript.early.length > 0) await loadLatest();
}

async function loadLatest(): Promise<void> {
  const { current: conversation, transcript: before, sought } = useStore.getState();
  if (!conversation) return;
  const from = before.tasks[0]?.started.task ?? sought?.task;
  const { seq, events, more } = await host().Thread({ conversation, from });
  const { current, transcript } = useStore.getState();
  if (current !== conversation || seq <= transcript.seq) return;
  useStore.setState({ transcript: fold({ seq, early: [], tasks: tasksOf(events), more }, transcript.early) });
}

/** Adds the page before the transcript's first task or, given a task of the branch, all pages back to it. */
export async function loadEarlier(from?: string): Promise<void> {
  const { current: conversation, transcript: held } = useStore.getState();
  const before = held.tasks[0]?.started.task;
  if (!conversation || !held.more) return;
  const { events, more } = await host().Thread({ conversation, before, from, through: held.seq });
  const { current, transcript } = useStore.getState();
  if (current !== conversation) return;
  if (transcript.tasks[0]?.started.task === before) {
    const tasks = [...tasksOf(events), ...transcript.tasks];
    useStore.setState({ transcript: { ...transcript, tasks, more } });
  } else if (from && !holds(from)) {
    await loadEarlier(from);
  }
}

const holds = (task: string) =>
  useStore.getState().transcript.tasks.some(({ started }) => started.task === task);

/** Makes the transcript hold a task of the open conversation. One that is aside brings its branch back. */
export async function reach(task: string): Promise<void> {
  const lacking = () => useStore.getState().sought?.task === task && !holds(task);
  if (lacking()) await loadEarlier(task);
  if (!lacking()) return;
  await host().ShowVersion(task);
  await refreshTranscript();
  if (lacking()) await loadEarlier(task);
}

/** Goes to a place in the open conversation or, with none, takes the marks of the last away. */
export async function seek(place?: Place): Promise<void> {
  useStore.setState({ sought: place });
  if (place) await reach(place.task);
}
