import { ArrowLeft, X } from "lucide-react";
import type { ReactNode } from "react";
import { t } from "@/i18n";
import { closePanel, showExhibit } from "@/state/panel";
import { IconButton } from "@/ui/Button";
import { sourceName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { useVisit } from "./useVisit";

/** Heads a file that is on show. It takes the focus, so that Tab goes on into the file. */
export function ExhibitTitle({ path, children }: { path: string; children: ReactNode }) {
  const title = useVisit<HTMLHeadingElement>();
  return (
    <div className="flex min-h-12 shrink-0 items-center gap-1 px-3 py-1.5">
      <IconButton icon={ArrowLeft} label={t.panel.back} onClick={() => showExhibit(undefined)} />
      <h2
        ref={title}
        tabIndex={-1}
        title={reveal(path)}
        className="min-w-0 flex-1 px-1 text-sm font-medium wrap-anywhere outline-none"
      >
        <Plain text={sourceName(path)} />
      </h2>
      {children}
      <IconButton icon={X} label={t.panel.close} onClick={closePanel} />
    </div>
  );
}
