import { useId, useState } from "react";

/** What a menu or a popover that is open for as long as it is rendered needs of its button. */
export interface Opened {
  button: HTMLElement;
  onClose: () => void;
}

/** Wires a button to what it opens, so that the code of that need not load before the first press. */
export function useOpener(kind: "menu" | "dialog") {
  const id = useId();
  const [button, setButton] = useState<HTMLElement | null>(null);
  const [open, setOpen] = useState(false);
  const opened: Opened | undefined = open && button ? { button, onClose: () => setOpen(false) } : undefined;
  return {
    opened,
    show: () => setOpen(true),
    trigger: {
      id,
      ref: setButton,
      "aria-haspopup": kind,
      "aria-expanded": open,
      onClick: () => setOpen(!open),
    },
  };
}

/** Returns the props with which a Radix menu or popover treats the button as its own trigger. */
export const belongingTo = (button: HTMLElement) => ({
  onInteractOutside: (event: Event) => button.contains(event.target as Node) && event.preventDefault(),
  onCloseAutoFocus(event: Event) {
    event.preventDefault();
    if (document.activeElement === document.body) button.focus();
  },
});
