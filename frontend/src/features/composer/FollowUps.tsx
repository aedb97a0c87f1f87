import { CornerDownRight } from "lucide-react";
import type { TaskFinished } from "@/bridge";
import { t } from "@/i18n";
import { focusComposer } from "@/state/focus";
import { useQueues } from "@/state/queue";
import { setDraft, useStore } from "@/state/store";
import { Plain } from "@/ui/Plain";
import { mayBeCommand } from "./commands";

/** An answer of this many characters is worth shortening or keeping. */
const longAnswer = 500;

/** Returns the model's ideas, or else ours for that kind of task. */
function ideasAfter({ follow_ups, reply, receipt }: TaskFinished): string[] {
  // The host leaves out one that could be a command, which an earlier release did not.
  if (follow_ups) return follow_ups.filter((idea) => !mayBeCommand(idea));
  if (receipt.changes.some(({ kind }) => kind === "move")) return t.followUps.moved;
  if (receipt.changes.length > 0) return [];
  if (receipt.read.length > 0) return t.followUps.read;
  return reply.length >= longAnswer ? t.followUps.long : [];
}

/** What to ask next. One only fills the composer: words become the user's own when they send them. */
export function FollowUps({ finished }: { finished: TaskFinished }) {
  const { conversation, state } = finished;
  const queued = useQueues((queues) => Boolean(queues[conversation]?.length));
  const hidden = useStore((store) => store.setup?.preferences.hide_follow_ups);
  const ideas = ideasAfter(finished);
  if (state !== "completed" || queued || hidden || ideas.length === 0) return null;
  const choose = (idea: string) => {
    const typed = useStore.getState().drafts[conversation] ?? "";
    setDraft(typed.trim() === "" || ideas.includes(typed) ? idea : `${typed}\n${idea}`, conversation);
    focusComposer();
  };
  return (
    <ul aria-label={t.followUps.label} className="flex flex-wrap gap-2 pt-1">
      {ideas.map((idea) => (
        <li key={idea}>
          <button
            type="button"
            onClick={() => choose(idea)}
            className="flex items-center gap-2 rounded-2xl border px-3 py-1 text-left text-sm wrap-anywhere transition hover:bg-raised"
          >
            <CornerDownRight className="size-3.5 text-muted" />
            <Plain text={idea} />
          </button>
        </li>
      ))}
    </ul>
  );
}
