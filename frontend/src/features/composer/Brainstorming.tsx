import { Lightbulb, X } from "lucide-react";
import { t } from "@/i18n";
import { amend } from "@/state/conversations";
import { focusComposer } from "@/state/focus";
import { attempt, useStore } from "@/state/store";
import { IconButton } from "@/ui/Button";

/** Says that the conversation brainstorms, for as long as it does. */
export function Brainstorming({ conversation }: { conversation: string | undefined }) {
  const on = useStore((store) =>
    conversation ? store.conversations.find(({ id }) => id === conversation)?.brainstorm : store.brainstorm,
  );
  if (!on) return null;
  const end = () => {
    if (conversation) attempt(amend(conversation, { brainstorm: false }));
    else useStore.setState({ brainstorm: undefined });
    focusComposer();
  };
  return (
    <div className="flex items-center gap-2 rounded-t-2xl border-b bg-accent/10 py-0.5 pr-2.5 pl-4 text-xs">
      <Lightbulb className="size-3.5 text-accent" />
      <p className="flex-1">
        <span className="font-medium">{t.brainstorm.name}</span> · {t.brainstorm.detail}
      </p>
      <IconButton icon={X} label={t.brainstorm.end} onClick={end} />
    </div>
  );
}
