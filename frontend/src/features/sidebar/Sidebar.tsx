import {
  Archive,
  CircleAlert,
  Hand,
  History,
  LoaderCircle,
  PanelLeft,
  Search,
  Settings,
  SquarePen,
  type LucideIcon,
} from "lucide-react";
import { useState, type Ref } from "react";
import type { Conversation, State } from "@/bridge";
import { t } from "@/i18n";
import { openConversation } from "@/state/actions";
import { shownConversation, showPage, showSettings, useStore, type Page } from "@/state/store";
import { isLive } from "@/state/transcript";
import { IconButton } from "@/ui/Button";
import { Logo } from "@/ui/Logo";
import { useNow } from "@/ui/useNow";
import { groupByDay } from "./days";

const row =
  "group flex h-8 w-full items-center gap-2.5 rounded-lg px-2.5 text-left text-sm -outline-offset-2";
const link = `${row} hover:bg-wash aria-[current=true]:bg-wash aria-[current=true]:font-medium`;

interface Props {
  searchRef: Ref<HTMLInputElement>;
  onNewChat: () => void;
  onHide: () => void;
}

export function Sidebar({ searchRef, onNewChat, onHide }: Props) {
  const [filter, setFilter] = useState("");
  return (
    <aside className="flex w-56 shrink-0 flex-col border-r bg-sunken lg:w-64">
      <div className="flex h-12 shrink-0 items-center gap-2 pr-2 pl-3.5">
        <Logo />
        <span className="flex-1 text-lg font-semibold tracking-tight">{t.name}</span>
        <IconButton icon={PanelLeft} label={t.sidebar.hide} onClick={onHide} />
      </div>
      <div className="space-y-0.5 px-2 pt-1">
        <button type="button" className={`${row} font-medium hover:bg-wash`} onClick={onNewChat}>
          <SquarePen />
          {t.sidebar.create}
          <Shortcut letter="N" />
        </button>
        <label
          className={`${row} outline-accent focus-within:bg-raised focus-within:outline-2 hover:bg-wash`}
        >
          <Search className="text-muted" />
          <input
            ref={searchRef}
            aria-label={t.sidebar.filter}
            placeholder={t.sidebar.filter}
            value={filter}
            onChange={(event) => setFilter(event.target.value)}
            onKeyDown={(event) => event.key === "Escape" && setFilter("")}
            className="w-full min-w-0 outline-none"
          />
          <Shortcut letter="K" />
        </label>
      </div>
      <List filter={filter} />
      <div className="space-y-0.5 border-t p-2">
        <PageLink page="history" icon={History} />
        <PageLink page="vault" icon={Archive} />
        <button type="button" className={`${row} hover:bg-wash`} onClick={() => showSettings("model")}>
          <Settings />
          {t.settings.title}
          <Shortcut letter="," />
        </button>
      </div>
    </aside>
  );
}

const Shortcut = ({ letter }: { letter: string }) => (
  <kbd aria-hidden className="invisible ml-auto font-sans text-xs font-normal text-muted group-hover:visible">
    {t.sidebar.shortcut(letter)}
  </kbd>
);

function PageLink({ page, icon: Icon }: { page: Page; icon: LucideIcon }) {
  const open = useStore((store) => store.page === page);
  return (
    <button type="button" aria-current={open} className={link} onClick={() => showPage(page)}>
      <Icon />
      {t[page].title}
    </button>
  );
}

function List({ filter }: { filter: string }) {
  const conversations = useStore((store) => store.conversations);
  const now = useNow(60_000);
  const wanted = filter.trim().toLowerCase();
  const shown = conversations.filter(({ title }) => title.toLowerCase().includes(wanted));
  return (
    <nav aria-label={t.sidebar.label} className="min-h-0 flex-1 overflow-y-auto px-2 pb-2">
      {shown.length === 0 && (
        <p className="px-2.5 pt-5 text-sm text-muted">{wanted ? t.sidebar.noMatch : t.sidebar.empty}</p>
      )}
      {groupByDay(shown, new Date(now)).map(([day, group]) => (
        <div key={day}>
          <h2 className="px-2.5 pt-5 pb-1 text-xs font-medium text-muted">{day}</h2>
          <ul className="space-y-px">
            {group.map((conversation) => (
              <Entry key={conversation.id} conversation={conversation} />
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}

function Entry({ conversation: { id, title, state } }: { conversation: Conversation }) {
  const open = useStore((store) => shownConversation(store) === id);
  return (
    <li>
      <button
        type="button"
        title={title}
        aria-current={open}
        className={link}
        onClick={() => openConversation(id)}
      >
        <span className="flex-1 truncate">{title}</span>
        <Status state={state} />
      </button>
    </li>
  );
}

function Status({ state }: { state: State }) {
  if (state === "awaiting_approval")
    return <Hand role="img" aria-label={t.sidebar.waiting} className="text-accent" />;
  if (state === "failed")
    return <CircleAlert role="img" aria-label={t.sidebar.failed} className="text-muted" />;
  if (!isLive(state)) return null;
  return <LoaderCircle role="img" aria-label={t.sidebar.working} className="animate-spin text-muted" />;
}
