import { useEffect, useEffectEvent } from "react";

/** Runs an action on Ctrl and its key, unless a dialog is open. */
export function useShortcuts(actions: Record<string, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key.toLowerCase()];
    // AltGr arrives as Ctrl+Alt on Windows.
    if (!action || !event.ctrlKey || event.altKey || event.shiftKey) return;
    event.preventDefault();
    if (!document.querySelector("[role=dialog]")) action();
  });
  useEffect(() => {
    window.addEventListener("keydown", onKeyDown);
    return () => window.removeEventListener("keydown", onKeyDown);
  }, []);
}
