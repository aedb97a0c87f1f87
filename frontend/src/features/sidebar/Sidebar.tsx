import {
  AlarmClock,
  Archive,
  History,
  LibraryBig,
  PanelLeft,
  Search,
  Send,
  Settings,
  SquarePen,
  type LucideIcon,
} from "lucide-react";
import { t } from "@/i18n";
import { showDialog } from "@/state/dialog";
import { showPage, showSettings, useStore, type Page } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { Logo } from "@/ui/Logo";
import { List } from "./List";
import { RoutinesLink } from "./RoutinesLink";
import { link, row } from "./row";

interface Props {
  onNewChat: () => void;
  onHide: () => void;
}

export function Sidebar({ onNewChat, onHide }: Props) {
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
        <button
          type="button"
          className={`${row} hover:bg-wash`}
          onClick={() => showDialog({ kind: "search" })}
        >
          <Search />
          {t.sidebar.search}
          <Shortcut letter="K" />
        </button>
      </div>
      <List />
      <div className="space-y-0.5 border-t p-2">
        <PageLink page="library" icon={LibraryBig} />
        <PageLink page="reminders" icon={AlarmClock} />
        <RoutinesLink />
        <PageLink page="history" icon={History} />
        <PageLink page="sent" icon={Send} />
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
