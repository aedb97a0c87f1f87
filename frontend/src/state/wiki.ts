import { create } from "zustand";
import type { WikiEdit } from "@/bridge";
import { wikiRoot } from "@/ui/path";
import { showLibrary } from "./library";

/** A page that is being written. It is kept here so that a look at another tab does not lose it. */
export interface WikiDraft extends WikiEdit {
  /** The text that it began as. */
  original: string;
}

export const useWiki = create<{ address: string; draft?: WikiDraft }>(() => ({ address: wikiRoot }));

/** Shows a page or a folder. The address may end in the #name of a heading. */
export function showWiki(address: string): void {
  useWiki.setState({ address });
  showLibrary("wiki");
}

export const setWikiDraft = (draft: WikiDraft | undefined) => useWiki.setState({ draft });
