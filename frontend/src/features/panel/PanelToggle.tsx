import { PanelRight } from "lucide-react";
import { t } from "@/i18n";
import { togglePanel, usePanel } from "@/state/panel";
import { shownConversation, useStore } from "@/state/store";
import { IconButton } from "@/ui/Button";

export function PanelToggle() {
  const open = usePanel((panel) => panel.open);
  const conversation = useStore(shownConversation);
  if (!conversation) return null;
  return (
    <IconButton
      icon={PanelRight}
      label={t.panel.toggle}
      aria-keyshortcuts="Control+J"
      aria-expanded={open}
      className="aria-expanded:bg-wash aria-expanded:text-ink"
      onClick={togglePanel}
    />
  );
}
