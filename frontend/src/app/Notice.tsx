import { X } from "lucide-react";
import { t } from "@/i18n";
import { dismissNotice, useStore } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";

/** Shows a failure that has no place of its own. */
export function Notice() {
  const notice = useStore((store) => store.notice);
  if (!notice) return null;
  return (
    <div className="pointer-events-auto fixed top-14 right-4 z-50 max-w-md animate-rise rounded-lg bg-raised shadow-float">
      <Note
        tone="bad"
        text={notice}
        action={<IconButton icon={X} label={t.common.dismiss} onClick={dismissNotice} />}
      />
    </div>
  );
}
