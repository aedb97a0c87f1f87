import clsx from "clsx";
import { DropdownMenu } from "radix-ui";
import { useRef, type FocusEvent, type ReactNode } from "react";
import { belongingTo, type Opened } from "./useOpener";

export const menuBox =
  "z-40 animate-rise overflow-y-auto rounded-xl border bg-raised p-1 text-sm shadow-float";

export const menuItem =
  "flex cursor-pointer items-center gap-2.5 rounded-lg px-2.5 py-1.5 outline-none data-highlighted:bg-wash";

interface Props extends Opened {
  align: "start" | "end";
  className: string;
  children: ReactNode;
}

/** The menu of useOpener's button. It hangs from the positioned element that holds them both. */
export function OpenMenu({ button, onClose, align, className, children }: Props) {
  // Radix goes to the first item only if it saw the key that opened the menu, and it was not there yet.
  const entered = useRef(false);
  const enter = ({ currentTarget: menu }: FocusEvent) => {
    if (entered.current) return;
    entered.current = true;
    if (menu.matches(":focus-visible")) menu.querySelector<HTMLElement>("[role^=menuitem]")?.focus();
  };
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger className="invisible absolute inset-0" />
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          aria-labelledby={button.id}
          align={align}
          sideOffset={6}
          collisionPadding={12}
          {...belongingTo(button)}
          onFocus={enter}
          // The menu will be gone when a dialog that it opens gives the focus back.
          onClickCapture={() => button.focus()}
          className={clsx(
            menuBox,
            "max-h-(--radix-dropdown-menu-content-available-height) outline-none",
            className,
          )}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
