// What Wails itself offers: the host's pushes, dropped files and the clipboard.
import type * as wire from "./protocol.gen";

interface Runtime {
  EventsOn(name: "event", listener: (event: wire.Event) => void): () => void;
  EventsOn(name: "desk" | "library" | "mcp" | "routines", listener: () => void): () => void;
  EventsOn(name: "progress" | "download", listener: (progress: wire.Progress) => void): () => void;
  EventsOn(name: "speech", listener: (news: wire.Speech) => void): () => void;
  EventsOn(name: "wails:file-drop", listener: (x: number, y: number, paths: string[]) => void): () => void;
  EventsOn(name: "away" | "background", listener: (away: boolean) => void): () => void;
  EventsOn(name: "summons", listener: (summons: wire.Summons) => void): () => void;
  CanResolveFilePaths(): boolean;
  ResolveFilePaths(x: number, y: number, files: File[]): void;
  ClipboardSetText(text: string): Promise<boolean>;
}

declare global {
  interface Window {
    runtime: Runtime;
  }
}

/** Listens to the events of every conversation. They may come twice or out of order. */
export const onEvent = (listener: (event: wire.Event) => void) => window.runtime.EventsOn("event", listener);

/** Listens for word that the desk or a reminder has changed. */
export const onDeskChanged = (listener: () => void) => window.runtime.EventsOn("desk", listener);

/** Listens for word that something in the library has changed. */
export const onLibraryChanged = (listener: () => void) => window.runtime.EventsOn("library", listener);

/** Listens for word that an MCP server, its tools or its log have changed. */
export const onMCPChanged = (listener: () => void) => window.runtime.EventsOn("mcp", listener);

/** Listens for word that reading aloud has begun, ended or failed. */
export const onSpeech = (listener: (news: wire.Speech) => void) =>
  window.runtime.EventsOn("speech", listener);

/** Listens to whether the window is put away in the tray. */
export const onAway = (listener: (away: boolean) => void) => window.runtime.EventsOn("away", listener);

/** Listens to what the window should show as the host brings it to the front. */
export const onSummons = (listener: (summons: wire.Summons) => void) =>
  window.runtime.EventsOn("summons", listener);

/** Listens for word that the tray has come or gone. */
export const onBackgroundChanged = (listener: () => void) => window.runtime.EventsOn("background", listener);

/** Listens for word that a routine, or what holds it up, has changed. */
export const onRoutinesChanged = (listener: () => void) => window.runtime.EventsOn("routines", listener);

/** Listens to how far a backup or restore has come. */
export const onProgress = (listener: (progress: wire.Progress) => void) =>
  window.runtime.EventsOn("progress", listener);

/** Listens to how far the download of a model has come. */
export const onDownload = (listener: (progress: wire.Progress) => void) =>
  window.runtime.EventsOn("download", listener);

/** Asks WebView2 where files are, which then come to {@link onFilesDropped}. Other webviews cannot say. */
export function locateFiles(files: File[]): boolean {
  const can = window.runtime.CanResolveFilePaths();
  if (can) window.runtime.ResolveFilePaths(0, 0, files);
  return can;
}

/** Listens for the paths of files that are dropped or located. Whatever is no file comes as an empty path. */
export const onFilesDropped = (listener: (paths: string[]) => void) =>
  window.runtime.EventsOn("wails:file-drop", (_x, _y, paths) => listener(paths.filter(Boolean)));

/** Copies through the host: a page without a secure origin has no navigator.clipboard. */
export const copyText = (text: string) => window.runtime.ClipboardSetText(text);
