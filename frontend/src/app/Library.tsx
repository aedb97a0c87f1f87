import { BookOpen, Brain, FolderSearch, ScrollText, type LucideIcon } from "lucide-react";
import { Tabs } from "radix-ui";
import type { ComponentType } from "react";
import { Knowledge } from "@/features/knowledge/Knowledge";
import { Memory } from "@/features/memory/Memory";
import { Skills } from "@/features/skills/Skills";
import { Wiki } from "@/features/wiki/Wiki";
import { t } from "@/i18n";
import { showLibrary, useLibraryTab, type LibraryTab } from "@/state/library";
import { revise } from "@/state/store";
import { Page, type TitleRef } from "@/ui/Page";

const tabs: { name: LibraryTab; icon: LucideIcon; Content: ComponentType }[] = [
  { name: "knowledge", icon: FolderSearch, Content: Knowledge },
  { name: "memory", icon: Brain, Content: Memory },
  { name: "wiki", icon: BookOpen, Content: Wiki },
  { name: "skills", icon: ScrollText, Content: Skills },
];

/** All that Steward knows and keeps for the user, a tab for each kind. */
export function Library({ titleRef }: { titleRef: TitleRef }) {
  const { tab } = useLibraryTab();
  return (
    <Page titleRef={titleRef} words={t.library} error={undefined} onRetry={revise} className="min-h-full">
      <Tabs.Root
        value={tab}
        onValueChange={(name) => showLibrary(name as LibraryTab)}
        className="flex flex-1 flex-col gap-4"
      >
        <Tabs.List aria-label={t.library.title} className="flex gap-5 border-b">
          {tabs.map(({ name, icon: Icon }) => (
            <Tabs.Trigger
              key={name}
              value={name}
              className="-mb-px flex h-9 items-center gap-2 border-b-2 border-transparent text-sm font-medium text-muted transition hover:text-ink aria-selected:border-accent aria-selected:text-ink"
            >
              <Icon />
              {t.library.tabs[name]}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {tabs.map(({ name, Content }) => (
          <Tabs.Content
            key={name}
            value={name}
            tabIndex={-1}
            className="flex flex-1 flex-col gap-3 outline-none empty:hidden"
          >
            <Content />
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Page>
  );
}
