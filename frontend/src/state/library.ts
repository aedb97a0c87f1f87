import { create } from "zustand";
import { onLibraryChanged } from "@/bridge";
import type { t } from "@/i18n";
import { showPage } from "./store";
import { useNews } from "./useNews";

export type LibraryTab = keyof typeof t.library.tabs;

export const useLibraryTab = create<{ tab: LibraryTab }>(() => ({ tab: "knowledge" }));

export function showLibrary(tab: LibraryTab): void {
  useLibraryTab.setState({ tab });
  showPage("library");
}

/** Goes up whenever the host says that something in the library has changed. */
export const useLibraryVersion = () => useNews(onLibraryChanged);
