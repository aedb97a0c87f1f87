import { CircleAlert, Ellipsis, Hand } from "lucide-react";
import { useId } from "react";
import type { Conversation } from "@/bridge";
import { t } from "@/i18n";
import { openConversation } from "@/state/actions";
import { isListed } from "@/state/routines";
import { shownConversation, useStore } from "@/state/store";
import { isLive } from "@/state/transcript";
import { IconButton, Spinner } from "@/ui/Button";
import { onDemand } from "@/ui/onDemand";
import { useNow } from "@/ui/useNow";
import { useOpener } from "@/ui/useOpener";
import { groupByDay } from "./days";
import { link } from "./row";

const Options = onDemand(async () => (await import("./Options")).Options);

/** The conversations. Rows and headings are siblings, so a row keeps its focus when it changes its group. */
export function List() {
  const current = useStore(shownConversation);
  const conversations = useStore((store) => store.conversations).filter((one) => isListed(one, current));
  const now = useNow(60_000);
  return (
    <nav aria-label={t.sidebar.label} className="min-h-0 flex-1 space-y-px overflow-y-auto px-2 pb-2">
      {conversations.length === 0 && <p className="px-2.5 pt-5 text-sm text-muted">{t.sidebar.empty}</p>}
      {groupByDay(conversations, new Date(now)).flatMap(([name, group]) => [
        <h2 key={name} className="px-2.5 pt-5 pb-1 text-xs font-medium text-muted">
          {name}
        </h2>,
        ...group.map((conversation) => <Entry key={conversation.id} conversation={conversation} />),
      ])}
    </nav>
  );
}

function Entry({ conversation }: { conversation: Conversation }) {
  const { id, title, unseen } = conversation;
  const open = useStore((store) => shownConversation(store) === id);
  const { trigger, opened, show } = useOpener("menu");
  const titleId = useId();
  return (
    <div
      className="group/entry relative"
      onContextMenu={(event) => {
        event.preventDefault();
        show();
      }}
    >
      <button
        type="button"
        title={title}
        aria-current={open}
        className={`${link} group-hover/entry:bg-wash group-hover/entry:pr-8 group-has-focus-visible/entry:pr-8 group-has-aria-expanded/entry:pr-8`}
        onClick={() => openConversation(id)}
      >
        <span id={titleId} className={`flex-1 truncate ${unseen ? "font-medium" : ""}`}>
          {title}
        </span>
        <Status conversation={conversation} />
      </button>
      <div className="absolute top-0.5 right-0.5">
        <IconButton
          {...trigger}
          icon={Ellipsis}
          label={t.conversation.options}
          aria-describedby={titleId}
          className="opacity-0 -outline-offset-2 group-hover/entry:opacity-100 group-has-focus-visible/entry:opacity-100 aria-expanded:opacity-100"
        />
        {opened && <Options conversation={conversation} {...opened} />}
      </div>
    </div>
  );
}

export function Status({ conversation: { state, unseen } }: { conversation: Conversation }) {
  if (state === "awaiting_approval")
    return <Hand role="img" aria-label={t.sidebar.waiting} className="text-accent" />;
  if (state === "failed")
    return (
      <CircleAlert role="img" aria-label={t.sidebar.failed} className={unseen ? "text-bad" : "text-muted"} />
    );
  if (isLive(state)) return <Spinner role="img" aria-label={t.sidebar.working} className="text-muted" />;
  return (
    unseen && (
      <span
        role="img"
        aria-label={t.sidebar.unseen}
        className="mx-1 size-2 shrink-0 rounded-full bg-accent"
      />
    )
  );
}
