import { Paperclip } from "lucide-react";
import { t } from "@/i18n";
import { useDrop } from "./intake";

/** Takes the files that are dropped anywhere on the window, and says so while they are held over it. */
export function DropZone() {
  if (!useDrop()) return null;
  return (
    <div className="pointer-events-none fixed inset-3 z-40 flex flex-col items-center justify-center gap-3 rounded-2xl border-2 border-dashed border-accent bg-paper/90 text-lg font-medium">
      <Paperclip className="size-7! text-accent" />
      {t.attachments.drop}
    </div>
  );
}
