// Moving between the branches of the open conversation. None of it touches a file.
import { host, type TaskStarted } from "@/bridge";
import { chosenAssistant } from "./assistants";
import { showDialog, type Departure } from "./dialog";
import { focusComposer } from "./focus";
import { seek } from "./paging";
import { revise, useStore, type Place } from "./store";
import { catchUp } from "./sync";

/** Takes a step at once or, if it would leave changes standing, first asks what is to become of them. */
async function depart(departure: Departure): Promise<void> {
  const standing = await host().LaterChanges(departure.task, departure.revised);
  if (standing.length > 0) showDialog({ kind: "departure", departure });
  else await departure.take();
}

/** Starts another version of a task: with new words or, to retry it, the same. */
export function reviseTask({ conversation, task, request }: TaskStarted, text = request): Promise<void> {
  const assistant = chosenAssistant(useStore.getState());
  const take = () =>
    host().Submit({ conversation, text, revises: task, assistant }).then(catchUp).then(focusComposer);
  return depart({ task, revised: true, take });
}

/** Makes the task of a checkpoint the last that is shown. */
export function goBack({ conversation, task }: { conversation: string; task: string }): Promise<void> {
  const take = () => arrive(conversation, { task, control: "checkpoint" }, host().GoBack(task));
  return depart({ task, revised: false, take });
}

/** Shows the latest branch that has a place. */
export const showVersion = (conversation: string, place: Place) =>
  arrive(conversation, place, host().ShowVersion(place.task));

async function arrive(conversation: string, place: Place, switching: Promise<void>): Promise<void> {
  // Sought from the start, the place is what the new branch is first drawn around.
  useStore.setState({ sought: place });
  await switching;
  await catchUp();
  if (useStore.getState().current === conversation) await seek({ ...place });
}

/** Names the point after a task or, with no name, takes the name away. */
export const nameCheckpoint = (task: string, name: string) => host().NameCheckpoint(task, name).then(revise);
