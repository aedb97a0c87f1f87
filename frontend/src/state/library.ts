import { useEffect, useState } from "react";
import { create } from "zustand";
import { onLibraryChanged } from "@/bridge";
import type { t } from "@/i18n";
import { showPage } from "./store";

export type LibraryTab = keyof typeof t.library.tabs;

export const useLibraryTab = create<{ tab: LibraryTab }>(() => ({ tab: "knowledge" }));

export function showLibrary(tab: LibraryTab): void {
  useLibraryTab.setState({ tab });
  showPage("library");
}

/** Goes up whenever the host says that something in the library has changed. */
export function useLibraryVersion(): number {
  const [version, setVersion] = useState(0);
  useEffect(() => onLibraryChanged(() => setVersion((before) => before + 1)), []);
  return version;
}
