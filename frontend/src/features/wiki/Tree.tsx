import clsx from "clsx";
import { ChevronRight, FileText } from "lucide-react";
import { useMemo, useState } from "react";
import type { WikiEntry } from "@/bridge";
import { t } from "@/i18n";
import { showWiki } from "@/state/wiki";
import { IconButton } from "@/ui/Button";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { isFolder, parentOf } from "./address";

/** In a wiki of more entries than this, folders start closed. */
const mostShown = 40;

interface Layout {
  held: Map<string, WikiEntry[]>;
  startsOpen: boolean;
}

/** A folder's pages and folders, each with its abstract. */
export function Tree({ entries, folder }: { entries: WikiEntry[]; folder: string }) {
  const layout = useMemo(() => {
    const held = new Map(entries.map(({ address }) => [address, [] as WikiEntry[]]));
    for (const entry of entries.slice(1)) held.get(parentOf(entry.address))?.push(entry);
    return { held, startsOpen: entries.length <= mostShown };
  }, [entries]);
  const held = layout.held.get(folder) ?? [];
  if (held.length === 0) return <p className="py-4 text-sm text-muted">{t.wiki.emptyFolder}</p>;
  return (
    <ul aria-label={t.wiki.contents} className="rounded-xl border bg-raised p-1.5">
      {held.map((entry) => (
        <Branch key={entry.address} entry={entry} layout={layout} />
      ))}
    </ul>
  );
}

function Branch({ entry, layout }: { entry: WikiEntry; layout: Layout }) {
  const { address, title, abstract, pages = 0, problem } = entry;
  const [open, setOpen] = useState(layout.startsOpen);
  const folder = isFolder(address);
  return (
    <li className="[contain-intrinsic-size:auto_3.25rem] [content-visibility:auto]">
      <div className="flex items-start">
        {folder ? (
          <IconButton
            icon={ChevronRight}
            label={t.wiki.expand(reveal(title))}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
            className="mt-0.5 -outline-offset-2 aria-expanded:*:rotate-90"
          />
        ) : (
          <FileText className="mx-1.5 mt-2 text-muted" />
        )}
        <button
          type="button"
          title={reveal(address)}
          onClick={() => showWiki(address)}
          className="min-w-0 flex-1 rounded-lg px-2 py-1.5 text-left text-sm wrap-anywhere -outline-offset-2 hover:bg-wash"
        >
          <span className="font-medium">
            <Plain text={title} />
          </span>
          {folder && <span className="text-muted"> · {t.wiki.pages(pages)}</span>}
          {!(folder && open) && (
            <span className={clsx("line-clamp-2", problem ? "text-bad" : "text-muted")}>
              <Plain text={problem ?? abstract} />
            </span>
          )}
        </button>
      </div>
      {folder && open && (
        <ul className="ml-3.5 border-l pl-1.5">
          {layout.held.get(address)?.map((below) => (
            <Branch key={below.address} entry={below} layout={layout} />
          ))}
        </ul>
      )}
    </li>
  );
}
