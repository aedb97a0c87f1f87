import { useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { Alarms } from "@/features/alarms/Alarms";
import { Composer } from "@/features/composer/Composer";
import { Greeting, Ideas } from "@/features/home/Home";
import { Notices } from "@/features/setup/Notices";
import { Sidebar } from "@/features/sidebar/Sidebar";
import { TrustNotice } from "@/features/skills/TrustNotice";
import { SpeechNotice } from "@/features/speech/SpeechNotice";
import { openConversation } from "@/state/actions";
import { markUnseen } from "@/state/conversations";
import { showDialog } from "@/state/dialog";
import { composerBox, focusComposer } from "@/state/focus";
import { togglePanel, usePanelShown, useSidebar } from "@/state/panel";
import { runQueues } from "@/state/queue";
import { followSpeech } from "@/state/speech";
import { showSettings, useStore } from "@/state/store";
import { onDemand } from "@/ui/onDemand";
import { Dialogs } from "./Dialogs";
import { Header } from "./Header";
import { useShortcuts } from "./useShortcuts";

// The window starts with only what a new conversation shows.
const Thread = onDemand(async () => (await import("./Thread")).Thread);
const CardDock = onDemand(async () => (await import("@/features/card/CardDock")).CardDock);
const SidePanel = onDemand(async () => (await import("./SidePanel")).SidePanel);
const History = onDemand(async () => (await import("@/features/history/History")).History);
const Library = onDemand(async () => (await import("./Library")).Library);
const Reminders = onDemand(async () => (await import("@/features/reminders/Reminders")).Reminders);
const Routines = onDemand(async () => (await import("@/features/routines/Routines")).Routines);
const Sent = onDemand(async () => (await import("@/features/sent/Sent")).Sent);
const Settings = onDemand(async () => (await import("@/features/setup/Settings")).Settings);
const Vault = onDemand(async () => (await import("@/features/vault/Vault")).Vault);
const TalkButton = onDemand(async () => (await import("@/features/dictation/TalkButton")).TalkButton);
const TakeNotes = onDemand(async () => (await import("@/features/dictation/TakeNotes")).TakeNotes);

/** The window after the first run. */
export function Shell() {
  const current = useStore((store) => store.current);
  const page = useStore((store) => store.page);
  const settings = useStore((store) => store.settings);
  const hasCard = useStore((store) => store.desk.cards.length > 0);
  const [sidebar, setSidebar] = useSidebar();
  const panel = usePanelShown();
  const pageTitle = useRef<HTMLHeadingElement>(null);

  useEffect(runQueues, []);
  useEffect(markUnseen, []);
  useEffect(followSpeech, []);
  // Whoever types is about to need the thread.
  const typing = useStore((store) => Boolean(store.drafts[""]));
  useEffect(() => void (typing && Thread.preload()), [typing]);
  // For the benchmark of the start.
  useEffect(() => void requestAnimationFrame(() => performance.mark("ready")), []);

  const focusMain = () => (composerBox.current ?? pageTitle.current)?.focus();
  const toggleSidebar = () => {
    flushSync(() => setSidebar(!sidebar));
    if (document.activeElement === document.body) focusMain();
  };
  const newChat = () => {
    openConversation();
    focusComposer();
  };
  useShortcuts({
    n: newChat,
    b: toggleSidebar,
    j: togglePanel,
    t: () => showSettings("tools"),
    k: () => showDialog({ kind: "search" }),
    ",": () => showSettings("model"),
  });

  const blank = !page && !current && !hasCard;
  return (
    <div className="flex h-full">
      {sidebar && <Sidebar onNewChat={newChat} onHide={toggleSidebar} />}
      <main className="flex min-w-0 flex-1 flex-col">
        <Header onShowSidebar={sidebar ? undefined : toggleSidebar} />
        <Notices />
        <Alarms />
        {page === "library" && <Library titleRef={pageTitle} />}
        {page === "reminders" && <Reminders titleRef={pageTitle} />}
        {page === "routines" && <Routines titleRef={pageTitle} />}
        {page === "history" && <History titleRef={pageTitle} />}
        {page === "sent" && <Sent titleRef={pageTitle} />}
        {page === "vault" && <Vault titleRef={pageTitle} />}
        {!page &&
          (current ? (
            <Thread key={current} conversation={current} />
          ) : blank ? (
            <Greeting />
          ) : (
            <div className="flex-1" />
          ))}
        <div className="column flex min-h-0 flex-col gap-2.5 pb-4 empty:hidden">
          <SpeechNotice />
          {hasCard && <CardDock onAnswered={focusMain} />}
          {blank && <TrustNotice />}
          {!page && <TakeNotes />}
          {!page && (
            <Composer>
              <TalkButton />
            </Composer>
          )}
        </div>
        {blank && <Ideas onChosen={focusComposer} />}
      </main>
      {panel && <SidePanel />}
      <Dialogs />
      {settings && <Settings page={settings} />}
    </div>
  );
}
