// Files that are pasted or dropped. WebKitGTK hides both from the page's events, and so has other ways.
import { useEffect, useState, type ClipboardEvent } from "react";
import { onFilesDropped } from "@/bridge";
import { t } from "@/i18n";
import { attachFiles, attachPaths } from "@/state/attachments";
import { attempt } from "@/state/store";

export function onPaste(event: ClipboardEvent): void {
  const { files, types } = event.clipboardData;
  // Spreadsheets put a picture beside the text that they copy, and the text is what was meant.
  if (event.clipboardData.getData("text/plain") && (files.length === 0 || types.includes("text/html")))
    return;
  event.preventDefault();
  if (files.length > 0) attachFiles(files);
  else attempt(pasteHidden());
}

async function pasteHidden(): Promise<void> {
  for (const item of await navigator.clipboard.read()) {
    const type = item.types.find((type) => type.startsWith("image/"));
    if (type) attachFiles([new File([await item.getType(type)], t.attachments.pasted)]);
  }
}

/** A link has its address as plain text too. */
const hasFiles = ({ types }: DataTransfer) =>
  types.includes("Files") || (types.includes("text/uri-list") && !types.includes("text/plain"));

/** Attaches what is dropped anywhere on the window. Returns whether files are being held over it. */
export function useDrop(): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => onFilesDropped(attachPaths), []);
  useEffect(() => {
    const listening = new AbortController();
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer || !hasFiles(event.dataTransfer)) return;
      event.preventDefault();
      setHovering(event.type === "dragover");
      if (event.type === "drop") attachFiles(event.dataTransfer.files);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, follow, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return hovering;
}
