// The side panel: whether it is open, how wide it is, and what it shows.
import { useState, useSyncExternalStore } from "react";
import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Effect, Spot } from "@/bridge";
import { shownConversation, useStore } from "./store";

export type PanelTab = "plan" | "changes" | "sources";

/** An exhibit takes the place of the panel's lists: a file at a spot, or the diff of a task's change. */
export type Exhibit = { spot: Spot } | { task: string; change: Effect };

interface Panel {
  open: boolean;
  /** Until the user chooses, it is the first that has anything in it. */
  tab?: PanelTab;
  exhibit?: Exhibit;
  /** As the user left it, in pixels. A narrow window may allow less. */
  width: number;
}

export const panelWidths = { least: 340, usual: 440 };
const leastThreadWidth = 460;
const sidebarWidth = 256;

export const usePanel = create<Panel>()(
  persist((): Panel => ({ open: false, width: panelWidths.usual }), {
    name: "panel",
    partialize: ({ width }) => ({ width }),
  }),
);

useStore.subscribe(({ current }, before) => {
  if (current !== before.current) usePanel.setState({ exhibit: undefined });
});

export const closePanel = () => usePanel.setState({ open: false, exhibit: undefined });
export const togglePanel = () => usePanel.setState(({ open }) => ({ open: !open, exhibit: undefined }));
export const showTab = (tab: PanelTab) => usePanel.setState({ open: true, tab, exhibit: undefined });
export const showExhibit = (exhibit: Exhibit | undefined) => usePanel.setState({ open: true, exhibit });

function onResize(listener: () => void): () => void {
  window.addEventListener("resize", listener);
  return () => window.removeEventListener("resize", listener);
}

/** Returns the most that the panel may take of the window. */
export const usePanelRoom = () =>
  useSyncExternalStore(onResize, () => Math.max(window.innerWidth - leastThreadWidth, panelWidths.least));

/** The panel belongs to a conversation, and so is not shown beside a page or a new chat. */
export function usePanelShown(): boolean {
  const hasConversation = useStore((store) => shownConversation(store) !== undefined);
  return usePanel(({ open }) => open) && hasConversation;
}

/** Whether the sidebar is shown. Where it and the panel do not both fit, the one that was asked for last stays. */
export function useSidebar(): [boolean, (shown: boolean) => void] {
  const [wanted, setWanted] = useState(true);
  const spare = usePanelRoom() - sidebarWidth;
  const wide = usePanel(({ width }) => width > spare);
  const crowded = usePanelShown() && wide;
  function show(shown: boolean) {
    if (shown && crowded) closePanel();
    setWanted(shown);
  }
  return [wanted && !crowded, show];
}
