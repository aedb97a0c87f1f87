// Completes the names of commands, and their arguments.
import {
  Archive,
  Blocks,
  Brain,
  Check,
  Cpu,
  CornerDownRight,
  Download,
  Flag,
  FoldVertical,
  Gauge,
  History,
  Lightbulb,
  ListChecks,
  MessagesSquare,
  Network,
  NotebookPen,
  Pencil,
  Pin,
  Redo2,
  RefreshCw,
  Settings,
  ShieldCheck,
  SquarePen,
  SquareSlash,
  Undo2,
  UserRound,
  Volume2,
  Wrench,
  type LucideIcon,
} from "lucide-react";
import { useCallback } from "react";
import { host, type SlashRow } from "@/bridge";
import { t } from "@/i18n";
import { setDraft, useStore } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { mayBeCommand, runCommand, stanceOf, type Sender } from "./commands";
import type { Offer } from "./Completions";

const icons: Record<string, LucideIcon> = {
  new: SquarePen,
  open: MessagesSquare,
  model: Cpu,
  mode: ShieldCheck,
  plan: ListChecks,
  brainstorm: Lightbulb,
  assistant: UserRound,
  undo: Undo2,
  redo: Redo2,
  retry: RefreshCw,
  save: Flag,
  load: Flag,
  checkpoints: Flag,
  compact: FoldVertical,
  tokens: Gauge,
  memory: NotebookPen,
  skills: Blocks,
  map: Network,
  thinking: Brain,
  speech: Volume2,
  followup: CornerDownRight,
  rename: Pencil,
  pin: Pin,
  export: Download,
  history: History,
  vault: Archive,
  tools: Wrench,
  settings: Settings,
};

const iconOf = ({ current, line = "" }: SlashRow) =>
  current ? Check : (icons[/\w+/.exec(line)?.[0] ?? ""] ?? SquareSlash);

const complete = (line: string) => host().CompleteSlash(stanceOf(useStore.getState()), line);

/** Offers what a draft may stand for, if it may be a command. */
export function useCommands(
  draft: string | undefined,
  replace: (from: number, text: string) => void,
  send: Sender,
): Offer | undefined {
  const line = draft !== undefined && mayBeCommand(draft) ? draft : undefined;
  const { value, error } = useFetched(
    useCallback(async () => (line === undefined ? undefined : { line, rows: await complete(line) }), [line]),
  );
  if (line === undefined || error) return undefined;
  const completions = (value?.rows ?? []).map((row, index) => {
    const { label, detail = "", line = "", ready } = row;
    return {
      key: `${index} ${line}`,
      icon: iconOf(row),
      label,
      detail,
      choose: () => (ready ? runCommand(line, send) : replace(0, line)),
      fill: () => replace(0, /^\S+$/.test(line) ? `${line} ` : line),
    };
  });
  /** Returns the line that Enter means, once the host has said. One that is not ready is left in the composer. */
  async function meant(line: string) {
    const { current } = useStore.getState();
    const [first = { line, ready: true }] = await complete(line);
    if (first.ready) return first.line;
    setDraft(first.line ?? line, current);
    return undefined;
  }
  return {
    title: t.commands.title,
    completions,
    stale: value?.line !== line,
    hurry: () => runCommand(line, send, meant(line)),
  };
}
