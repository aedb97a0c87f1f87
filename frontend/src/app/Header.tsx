import { Folder, PanelLeft } from "lucide-react";
import { PanelToggle } from "@/features/panel/PanelToggle";
import { SpeechControls } from "@/features/speech/SpeechControls";
import { AssistantSwitch } from "@/features/switches/AssistantSwitch";
import { ModelSwitch } from "@/features/switches/ModelSwitch";
import { t } from "@/i18n";
import { shownConversation, showSettings, useSetup, useStore } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";

export function Header({ onShowSidebar }: { onShowSidebar?: () => void }) {
  const { folders } = useSetup();
  const title = useStore(
    (store) => store.conversations.find(({ id }) => id === shownConversation(store))?.title,
  );
  const [first] = folders;
  const where = first ? t.header.folders(baseName(first), folders.length - 1) : t.header.noFolders;
  return (
    <header className="@container flex h-12 shrink-0 items-center gap-1 px-3">
      {onShowSidebar && <IconButton icon={PanelLeft} label={t.sidebar.show} onClick={onShowSidebar} />}
      <div className="min-w-0 flex-1 px-2">{title && <h1 className="truncate font-medium">{title}</h1>}</div>
      <SpeechControls />
      <AssistantSwitch />
      <ModelSwitch />
      <Button
        look="ghost"
        size="small"
        icon={Folder}
        title={t.header.granted}
        onClick={() => showSettings("folders")}
      >
        <span className="max-w-40 truncate @max-2xl:sr-only">
          <Plain text={where} />
        </span>
      </Button>
      <PanelToggle />
    </header>
  );
}
