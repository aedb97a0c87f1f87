// "/" runs one of the window's own actions. Nothing of it goes to the model.
import {
  Download,
  Flag,
  Pencil,
  Pin,
  RefreshCw,
  History,
  ListChecks,
  Settings,
  SquarePen,
  Undo2,
  Archive,
  UserRound,
  Wrench,
  type LucideIcon,
} from "lucide-react";
import { t } from "@/i18n";
import { openConversation, reverse } from "@/state/actions";
import { nameCheckpoint, reviseTask } from "@/state/branches";
import { amend, exportConversation } from "@/state/conversations";
import { showDialog } from "@/state/dialog";
import {
  attempt,
  liveTask,
  setDraft,
  showNotice,
  showPage,
  showSettings,
  togglePlan,
  useStore,
  type Store,
} from "@/state/store";
import { offerAssistants, switchAssistant } from "./assistants";
import type { Offer } from "./Completions";

interface Command {
  name: keyof typeof t.commands.hints;
  icon: LucideIcon;
  /** True if words follow the name. */
  takesText?: boolean;
  /** Without it, the command is always there. */
  applies?: (store: Store) => unknown;
  run: (store: Store, text: string) => unknown;
}

const undoable = (store: Store) =>
  liveTask(store)
    ? undefined
    : store.transcript.tasks.findLast(
        ({ finished, reversals }) => finished?.receipt.undoable && reversals.at(-1)?.standing !== "undone",
      );

/** A command that needs a subject in the store, and is not there without one. */
function about<Subject>(
  find: (store: Store) => Subject | undefined,
  act: (subject: Subject, text: string) => unknown,
): Pick<Command, "applies" | "run"> {
  const run = (store: Store, text: string) => {
    const subject = find(store);
    return subject && act(subject, text);
  };
  return { applies: find, run };
}

const open = ({ conversations, current }: Store) => conversations.find(({ id }) => id === current);
const last = ({ transcript }: Store) => transcript.tasks.at(-1)?.started;
const retriable = (store: Store) => (liveTask(store) || last(store)?.replay ? undefined : last(store));

const commands: Command[] = [
  { name: "new", icon: SquarePen, run: () => openConversation() },
  { name: "plan", icon: ListChecks, run: togglePlan },
  {
    name: "undo",
    icon: Undo2,
    ...about(undoable, ({ started }) => reverse(started.task, "Undo")),
  },
  { name: "retry", icon: RefreshCw, ...about(retriable, (started) => reviseTask(started)) },
  {
    name: "checkpoint",
    icon: Flag,
    takesText: true,
    ...about(last, ({ task }, name) => nameCheckpoint(task, name)),
  },
  {
    name: "checkpoints",
    icon: Flag,
    ...about(open, ({ id }) => showDialog({ kind: "checkpoints", conversation: id })),
  },
  { name: "rename", icon: Pencil, takesText: true, ...about(open, ({ id }, title) => amend(id, { title })) },
  { name: "pin", icon: Pin, ...about(open, ({ id, pinned }) => amend(id, { pinned: !pinned })) },
  { name: "export", icon: Download, ...about(open, ({ id }) => exportConversation(id)) },
  { name: "history", icon: History, run: () => showPage("history") },
  { name: "vault", icon: Archive, run: () => showPage("vault") },
  { name: "assistant", icon: UserRound, takesText: true, run: (_, name) => switchAssistant(name) },
  { name: "tools", icon: Wrench, run: () => showSettings("tools") },
  { name: "settings", icon: Settings, run: () => showSettings("model") },
];

const applicable = () => commands.filter(({ applies }) => !applies || applies(useStore.getState()));

function run(command: Command, text: string): void {
  const store = useStore.getState();
  setDraft("", store.current);
  attempt(Promise.resolve(command.run(store, text)));
}

/** Runs a draft that is a command, and says whether it was. Other text with a slash, such as a path, is a request. */
export function runCommand(draft: string): boolean {
  const [, name, text = ""] = /^\/(\w+)(?:\s+(.*))?$/s.exec(draft.trim()) ?? [];
  const command = commands.find((command) => command.name === name?.toLowerCase());
  if (!command || (text && !command.takesText)) return false;
  if (!applicable().includes(command)) showNotice(t.commands.notNow(command.name));
  else if (command.takesText && !text) setDraft(`/${command.name} `, useStore.getState().current);
  else run(command, text);
  return true;
}

/** Offers the commands for a draft that is the start of one. */
export function offerCommands(draft: string): Offer | undefined {
  if (!/^\/\w*$/.test(draft)) return offerAssistants(draft);
  const completions = applicable()
    .filter(({ name }) => name.startsWith(draft.slice(1).toLowerCase()))
    .map(({ name, icon }) => ({
      key: name,
      icon,
      label: `/${name}`,
      detail: t.commands.hints[name],
      choose: () => runCommand(`/${name}`),
    }));
  return completions.length > 0 ? { title: t.commands.title, completions } : undefined;
}
