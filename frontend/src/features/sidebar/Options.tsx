import { Download, Flag, Pencil, Pin, PinOff, Trash2, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { useRef, type FocusEvent, type RefObject } from "react";
import type { Conversation } from "@/bridge";
import { t } from "@/i18n";
import { openConversation } from "@/state/actions";
import { amend, exportConversation } from "@/state/conversations";
import { showDialog } from "@/state/dialog";
import { attempt } from "@/state/store";

interface Props {
  conversation: Conversation;
  /** The button that opened the menu, and closes it again. */
  button: RefObject<HTMLElement | null>;
  onClose: () => void;
}

/** The menu of a conversation's row, open for as long as it is rendered. */
export function Options({ conversation: { id, title, pinned }, button, onClose }: Props) {
  // What was chosen runs once the button has the focus back, for a dialog to return it there.
  const chosen = useRef<() => void>(undefined);
  const leave = (event: Event) => {
    event.preventDefault();
    if (document.activeElement === document.body) button.current?.focus();
    chosen.current?.();
  };
  // Radix goes to the first item only if it saw the key that opened the menu, and it was not there yet.
  const entered = useRef(false);
  const enter = ({ currentTarget: menu }: FocusEvent) => {
    if (entered.current) return;
    entered.current = true;
    if (menu.matches(":focus-visible")) menu.querySelector<HTMLElement>("[role=menuitem]")?.focus();
  };
  const item = (Icon: LucideIcon, label: string, action: () => void, look = "*:text-muted") => (
    <DropdownMenu.Item
      onSelect={() => (chosen.current = action)}
      className={`flex h-8 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 outline-none data-highlighted:bg-wash ${look}`}
    >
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
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger aria-label={title} className="invisible absolute top-0.5 right-0.5 size-7" />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="start"
          sideOffset={4}
          collisionPadding={12}
          onInteractOutside={(event) =>
            button.current?.contains(event.target as Node) && event.preventDefault()
          }
          onFocus={enter}
          onCloseAutoFocus={leave}
          className="z-40 min-w-48 animate-rise rounded-xl border bg-raised p-1 text-sm shadow-float outline-none"
        >
          {item(pinned ? PinOff : Pin, pinned ? words.unpin : words.pin, () =>
            attempt(amend(id, { pinned: !pinned })),
          )}
          {item(Pencil, words.rename, () => showDialog({ kind: "rename", conversation: id, title }))}
          {item(Flag, t.checkpoints.title, showCheckpoints)}
          {item(Download, words.export, () => attempt(exportConversation(id)))}
          <DropdownMenu.Separator className="mx-1.5 my-1 border-t" />
          {item(
            Trash2,
            words.delete,
            () => showDialog({ kind: "delete", conversation: id, title }),
            "text-bad",
          )}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
