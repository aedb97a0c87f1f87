import { AlignLeft, File, Folder, Globe, type LucideIcon } from "lucide-react";
import type { SourceKind } from "@/bridge";

export const sourceIcons: Record<SourceKind, LucideIcon> = {
  folder: Folder,
  file: File,
  text: AlignLeft,
  url: Globe,
};

/** Whether a document's address is a path, and not that of a text, a web page or the wiki. */
export const isPath = (address: string) => /^([a-z]:)?[\\/]/i.test(address);
