import {
  AppWindow,
  Coins,
  Cpu,
  Database,
  Folder,
  Globe,
  Hand,
  Image,
  LifeBuoy,
  Mic,
  Palette,
  PanelBottom,
  Plug,
  Search,
  SquareTerminal,
  UsersRound,
  Wrench,
  X,
  type LucideIcon,
} from "lucide-react";
import { Dialog, Tabs } from "radix-ui";
import { Fragment, type ComponentType } from "react";
import { t } from "@/i18n";
import { showSettings, useSetup, type SettingsPage } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { Modal } from "@/ui/Dialog";
import { Appearance } from "./Appearance";
import { Approvals } from "./Approvals";
import { Assistants } from "./Assistants";
import { BackgroundPage } from "./BackgroundPage";
import { BrowserPage } from "./BrowserPage";
import { Commands } from "./Commands";
import { DataPage } from "./DataPage";
import { Fallbacks } from "./Fallbacks";
import { Images } from "./Images";
import { FoldersPage } from "./LocalOnly";
import { McpPage } from "./McpPage";
import { ModelPage } from "./ModelPage";
import { SearchPage } from "./SearchPage";
import { Tools } from "./Tools";
import { Usage } from "./Usage";
import { VoicePage } from "./VoicePage";
import { WebPage } from "./WebPage";

interface Section {
  name: keyof typeof t.settings.sections;
  pages: { name: SettingsPage; icon: LucideIcon; Content: ComponentType }[];
}

const sections: Section[] = [
  {
    name: "models",
    pages: [
      { name: "model", icon: Cpu, Content: ModelPage },
      { name: "fallbacks", icon: LifeBuoy, Content: Fallbacks },
      { name: "images", icon: Image, Content: Images },
      { name: "search", icon: Search, Content: SearchPage },
      { name: "voice", icon: Mic, Content: VoicePage },
      { name: "usage", icon: Coins, Content: Usage },
    ],
  },
  {
    name: "tasks",
    pages: [
      { name: "assistants", icon: UsersRound, Content: Assistants },
      { name: "tools", icon: Wrench, Content: Tools },
      { name: "commands", icon: SquareTerminal, Content: Commands },
      { name: "folders", icon: Folder, Content: FoldersPage },
      { name: "approvals", icon: Hand, Content: Approvals },
    ],
  },
  {
    name: "connections",
    pages: [
      { name: "web", icon: Globe, Content: WebPage },
      { name: "browser", icon: AppWindow, Content: BrowserPage },
      { name: "mcp", icon: Plug, Content: McpPage },
    ],
  },
  {
    name: "app",
    pages: [
      { name: "appearance", icon: Palette, Content: Appearance },
      { name: "background", icon: PanelBottom, Content: BackgroundPage },
      { name: "data", icon: Database, Content: DataPage },
    ],
  },
];

function close() {
  // A field saves when it loses the focus, and being removed does not count as that.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  showSettings(undefined);
}

export function Settings({ page }: { page: SettingsPage }) {
  return (
    <Modal onClose={close} className="h-[46rem] max-w-4xl">
      <Tabs.Root
        orientation="vertical"
        value={page}
        onValueChange={(name) => showSettings(name as SettingsPage)}
        className="flex min-h-0 flex-1"
      >
        <Contents />
        <div className="relative flex min-w-0 flex-1 flex-col">
          <div className="pt-4 pr-14 pb-4 pl-7">
            <h3 className="text-xl font-semibold tracking-tight">{t.settings.pages[page]}</h3>
            <p className="mt-0.5 text-sm text-muted">{t.settings.leads[page]}</p>
          </div>
          {sections
            .flatMap(({ pages }) => pages)
            .map(({ name, Content }) => (
              <Tabs.Content
                key={name}
                value={name}
                className="min-h-0 flex-1 scroll-py-24 overflow-y-scroll pr-4.5 pl-7 -outline-offset-2 not-has-[form]:pb-6"
              >
                <Content />
              </Tabs.Content>
            ))}
          <IconButton
            icon={X}
            label={t.common.close}
            title={undefined}
            onClick={close}
            className="absolute top-4 right-4"
          />
        </div>
      </Tabs.Root>
    </Modal>
  );
}

function Contents() {
  const { version } = useSetup();
  return (
    <div className="flex w-52 shrink-0 flex-col overflow-y-auto border-r bg-sunken p-2">
      <Dialog.Title className="px-2.5 pt-2.5 text-lg font-semibold">{t.settings.title}</Dialog.Title>
      <Tabs.List aria-label={t.settings.title} className="space-y-0.5">
        {sections.map(({ name, pages }) => (
          <Fragment key={name}>
            <p aria-hidden className="px-2.5 pt-3 pb-0.5 text-xs font-medium text-muted">
              {t.settings.sections[name]}
            </p>
            {pages.map(({ name, icon: Icon }) => (
              <Tabs.Trigger
                key={name}
                value={name}
                className="group flex h-7 w-full items-center gap-2.5 rounded-lg px-2.5 text-sm -outline-offset-2 transition hover:bg-wash aria-selected:bg-wash aria-selected:font-medium"
              >
                <Icon className="text-muted group-aria-selected:text-accent" />
                {t.settings.pages[name]}
              </Tabs.Trigger>
            ))}
          </Fragment>
        ))}
      </Tabs.List>
      <p className="mt-auto px-2.5 pt-2 pb-1 text-xs text-muted wrap-anywhere">
        {t.settings.version(version)}
      </p>
    </div>
  );
}
