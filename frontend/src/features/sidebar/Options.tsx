import { Download, Flag, Pencil, Pin, PinOff, Trash2, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { Conversation } from "@/bridge";
import { t } from "@/i18n";
import { openConversation } from "@/state/actions";
import { amend, exportConversation } from "@/state/conversations";
import { showDialog } from "@/state/dialog";
import { attempt } from "@/state/store";
import { menuItem, OpenMenu } from "@/ui/OpenMenu";
import type { Opened } from "@/ui/useOpener";

/** The menu of a conversation's row. */
export function Options({
  conversation: { id, title, pinned },
  ...opened
}: Opened & { conversation: Conversation }) {
  const item = (Icon: LucideIcon, label: string, action: () => void, look = "*:text-muted") => (
    <DropdownMenu.Item onSelect={action} className={`${menuItem} ${look}`}>
      <Icon />
      {label}
    </DropdownMenu.Item>
  );
  const showCheckpoints = () => {
    openConversation(id);
    showDialog({ kind: "checkpoints", conversation: id });
  };
  const words = t.conversation;
  return (
    <OpenMenu {...opened} align="start" className="min-w-48">
      {item(pinned ? PinOff : Pin, pinned ? words.unpin : words.pin, () =>
        attempt(amend(id, { pinned: !pinned })),
      )}
      {item(Pencil, words.rename, () => showDialog({ kind: "rename", conversation: id, title }))}
      {item(Flag, t.checkpoints.title, showCheckpoints)}
      {item(Download, words.export, () => attempt(exportConversation(id)))}
      <DropdownMenu.Separator className="mx-1.5 my-1 border-t" />
      {item(Trash2, words.delete, () => showDialog({ kind: "delete", conversation: id, title }), "text-bad")}
    </OpenMenu>
  );
}
