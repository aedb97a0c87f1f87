import { useRef } from "react";
import { showSettings, type SettingsPage } from "@/state/store";

/** Opens Settings from a menu. The menu will be gone when they close, so the focus returns to its trigger. */
export function useSettingsLink() {
  const trigger = useRef<HTMLButtonElement>(null);
  return {
    trigger,
    showSettings: (page: SettingsPage) => {
      trigger.current?.focus();
      showSettings(page);
    },
  };
}
