import { Maximize2 } from "lucide-react";
import { useCallback, useState } from "react";
import { host, type PrototypeShown } from "@/bridge";
import { t } from "@/i18n";
import { useFetched } from "@/state/useFetched";
import { Badge } from "@/ui/Badge";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { Explorer } from "./Explorer";
import { Frame } from "./Frame";

/**
 * A prototype in the conversation. Here it is a labelled miniature that takes no click and no focus, so it cannot
 * pass for a card of Steward's. It works only in a dialog of its own.
 */
export function Prototype({ shown: { name, html } }: { shown: PrototypeShown }) {
  const { value: page, error } = useFetched(useCallback(() => host().SafePage(html), [html]));
  const [exploring, setExploring] = useState(false);
  const label = t.prototype.label(reveal(name));
  return (
    <section
      aria-label={label}
      className="group relative rounded-xl border border-dashed border-edge bg-sunken px-2.5"
    >
      <div className="flex min-h-11 items-center gap-2 px-0.5 text-sm">
        <Badge tone="accent">{t.prototype.badge}</Badge>
        <span className="min-w-0 flex-1 truncate font-medium">
          <Plain text={name} />
        </span>
        {page && (
          <button
            type="button"
            aria-label={t.prototype.explore(reveal(name))}
            onClick={() => setExploring(true)}
            className="flex h-7 items-center gap-1.5 rounded-md px-2 font-medium text-muted transition group-hover:bg-wash group-hover:text-ink after:absolute after:inset-0 after:z-1"
          >
            <Maximize2 className="size-3.5" />
            {t.common.open}
          </button>
        )}
      </div>
      <Note tone="bad" text={error} />
      {!error && (
        <div className="h-72 overflow-clip rounded-lg border">
          {page && (
            <Frame inert page={page} title={label} className="size-[160%] origin-top-left scale-[0.625]" />
          )}
        </div>
      )}
      <p className="px-0.5 py-2 text-xs text-muted">{t.prototype.caution}</p>
      {exploring && page && (
        <Explorer name={name} source={html} page={page} onClose={() => setExploring(false)} />
      )}
    </section>
  );
}
