import clsx from "clsx";
import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import { useRef, useState, type ReactNode } from "react";
import { t } from "@/i18n";
import { IconButton } from "./Button";

interface Props {
  title: string;
  onClose: () => void;
  className: string;
  children: ReactNode;
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, className, children }: Props) {
  return (
    <Modal onClose={onClose} className={className}>
      <div className="flex items-center justify-between border-b py-3 pr-3 pl-5">
        <Radix.Title className="text-lg font-semibold">{title}</Radix.Title>
        <IconButton icon={X} label={t.common.close} title={undefined} onClick={onClose} />
      </div>
      {children}
    </Modal>
  );
}

/** A dialog that lays out its own title and way to close. An element with data-autofocus gets the focus. */
export function Modal({ onClose, className, children }: Omit<Props, "title">) {
  // Radix returns the focus only to a trigger of its own, and a shortcut has none.
  const [opener] = useState(document.activeElement);
  const content = useRef<HTMLDivElement>(null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-30 flex items-center justify-center bg-scrim p-6">
          <Radix.Content
            ref={content}
            aria-describedby={undefined}
            onOpenAutoFocus={(event) => {
              event.preventDefault();
              (content.current?.querySelector<HTMLElement>("[data-autofocus]") ?? content.current)?.focus();
            }}
            onCloseAutoFocus={() => opener instanceof HTMLElement && opener.focus()}
            className={clsx(
              "flex max-h-full w-full animate-rise flex-col overflow-hidden rounded-2xl border bg-paper shadow-float outline-none",
              className,
            )}
          >
            {children}
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}
