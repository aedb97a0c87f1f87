import { Cpu, Folder, PanelLeft } from "lucide-react";
import { PanelToggle } from "@/features/panel/PanelToggle";
import { t } from "@/i18n";
import { shownConversation, showSettings, useSetup, useStore } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";

export function Header({ onShowSidebar }: { onShowSidebar?: () => void }) {
  const { server, ready, folders } = useSetup();
  const title = useStore(
    (store) => store.conversations.find(({ id }) => id === shownConversation(store))?.title,
  );
  const model = ready ? server.model || t.sample.badge : t.header.noModel;
  const [first] = folders;
  const where = first ? t.header.folders(baseName(first), folders.length - 1) : t.header.noFolders;
  return (
    <header className="flex h-12 shrink-0 items-center gap-1 px-3">
      {onShowSidebar && <IconButton icon={PanelLeft} label={t.sidebar.show} onClick={onShowSidebar} />}
      <div className="min-w-0 flex-1 px-2">{title && <h1 className="truncate font-medium">{title}</h1>}</div>
      <Button
        look="ghost"
        size="small"
        icon={Cpu}
        title={t.header.model}
        onClick={() => showSettings("model")}
      >
        <span className="max-w-40 truncate">{model}</span>
      </Button>
      <Button
        look="ghost"
        size="small"
        icon={Folder}
        title={t.header.granted}
        onClick={() => showSettings("folders")}
      >
        <span className="max-w-40 truncate">
          <Plain text={where} />
        </span>
      </Button>
      <PanelToggle />
    </header>
  );
}
