import {
  Coins,
  Cpu,
  Database,
  Folder,
  Hand,
  Image,
  LifeBuoy,
  Monitor,
  Moon,
  Palette,
  Sun,
  type LucideIcon,
} from "lucide-react";
import { Tabs } from "radix-ui";
import type { ReactNode } from "react";
import type { Theme } from "@/bridge";
import { t } from "@/i18n";
import { changePreferences } from "@/state/actions";
import { attempt, showSettings, useSetup, type SettingsPage } from "@/state/store";
import { Choice, type Option } from "@/ui/Choice";
import { Dialog } from "@/ui/Dialog";
import { Approvals } from "./Approvals";
import { DataPage } from "./DataPage";
import { Fallbacks } from "./Fallbacks";
import { Folders } from "./Folders";
import { Images } from "./Images";
import { LanguageChoice } from "./LanguageChoice";
import { ModelSetup } from "./ModelSetup";
import { Usage } from "./Usage";

const pages = (): { name: SettingsPage; icon: LucideIcon; content: ReactNode }[] => [
  { name: "model", icon: Cpu, content: <ModelSetup saveLabel={t.model.save} /> },
  { name: "fallbacks", icon: LifeBuoy, content: <Fallbacks /> },
  {
    name: "folders",
    icon: Folder,
    content: (
      <>
        <p className="mb-3 text-sm text-muted">{t.welcome.foldersLead}</p>
        <Folders />
      </>
    ),
  },
  { name: "approvals", icon: Hand, content: <Approvals /> },
  { name: "images", icon: Image, content: <Images /> },
  { name: "usage", icon: Coins, content: <Usage /> },
  { name: "appearance", icon: Palette, content: <Appearance /> },
  { name: "data", icon: Database, content: <DataPage /> },
];

function close() {
  // A field saves when it loses the focus, and being removed does not count as that.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  showSettings(undefined);
}

export function Settings({ page }: { page: SettingsPage }) {
  const { version } = useSetup();
  return (
    <Dialog title={t.settings.title} onClose={close} className="h-[38rem] max-w-3xl">
      <Tabs.Root
        orientation="vertical"
        value={page}
        onValueChange={(name) => showSettings(name as SettingsPage)}
        className="flex min-h-0 flex-1"
      >
        <div className="flex w-44 shrink-0 flex-col justify-between border-r bg-sunken p-2">
          <Tabs.List aria-label={t.settings.title} className="space-y-0.5">
            {pages().map(({ name, icon: Icon }) => (
              <Tabs.Trigger
                key={name}
                value={name}
                className="flex h-8 w-full items-center gap-2.5 rounded-lg px-2.5 text-sm hover:bg-wash aria-selected:bg-wash aria-selected:font-medium"
              >
                <Icon />
                {t.settings.pages[name]}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          <p className="px-2.5 py-1 text-xs text-muted wrap-anywhere">{t.settings.version(version)}</p>
        </div>
        {pages().map(({ name, content }) => (
          <Tabs.Content
            key={name}
            value={name}
            className="min-w-0 flex-1 overflow-y-auto px-5 pt-5 -outline-offset-2 not-has-[form]:pb-5"
          >
            {content}
          </Tabs.Content>
        ))}
      </Tabs.Root>
    </Dialog>
  );
}

const themes = (): Option<Theme>[] => [
  { value: "system", label: t.settings.themes.system, icon: Monitor },
  { value: "light", label: t.settings.themes.light, icon: Sun },
  { value: "dark", label: t.settings.themes.dark, icon: Moon },
];

function Appearance() {
  const { theme } = useSetup().preferences;
  return (
    <div className="space-y-5">
      <Choice
        label={t.settings.theme}
        options={themes()}
        value={theme}
        onChange={(theme) => attempt(changePreferences(() => ({ theme })))}
      />
      <LanguageChoice />
    </div>
  );
}
