import clsx from "clsx";
import { X } from "lucide-react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { dismissDeskNotice } from "@/state/actions";
import { attempt, useStore } from "@/state/store";
import { Button, IconButton } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Note } from "@/ui/Note";

/** What Steward did to its data, or recovered from, in any process. Each stays until it is dismissed. */
export function Notices({ className }: { className?: string }) {
  const notices = useStore((store) => store.desk.notices);
  if (!notices?.length) return null;
  return (
    <section
      aria-label={t.data.notices}
      aria-live="polite"
      className={clsx("column max-h-[30vh] shrink-0 space-y-2 overflow-y-auto pb-2", className)}
    >
      {notices.map(({ id, text, warning, folder }) => (
        <Note
          key={id}
          tone={warning ? "warn" : "good"}
          text={text}
          action={
            <>
              {folder && (
                <Button
                  size="small"
                  className="text-ink"
                  onClick={() => attempt(host().ShowInFolder(folder))}
                >
                  {t.data.show}
                </Button>
              )}
              <IconButton
                icon={X}
                label={t.common.dismiss}
                onClick={singleClick(() => attempt(dismissDeskNotice(id)))}
              />
            </>
          }
        />
      ))}
    </section>
  );
}
