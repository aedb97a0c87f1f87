import { use, useState } from "react";
import type { ReadFile } from "@/bridge";
import { t } from "@/i18n";
import { formatPages } from "@/i18n/format";
import { showExhibit } from "@/state/panel";
import { Button } from "@/ui/Button";
import { folderOf, isWebAddress, shortPath } from "@/ui/path";
import { HomeContext } from "@/ui/PathText";
import { Plain } from "@/ui/Plain";
import { ShortList } from "@/ui/ShortList";
import { FileCard } from "./FileCard";

const shownAtFirst = 50;

/** The files and web pages that a conversation read, each with the quotes that were taken from it. */
export function Sources({ files }: { files: ReadFile[] }) {
  const [all, setAll] = useState(false);
  return (
    <>
      <ul aria-label={t.panel.tabs.sources} className="space-y-2.5">
        {files.slice(0, all ? undefined : shownAtFirst).map((source) => (
          <li key={source.file.now}>
            <Source {...source} />
          </li>
        ))}
      </ul>
      {files.length > shownAtFirst && (
        <Button look="ghost" size="small" onClick={() => setAll(!all)}>
          {all ? t.common.showFewer : t.common.showAll(files.length)}
        </Button>
      )}
    </>
  );
}

function Source({ file, pages = [], page_count = 1, quotes }: ReadFile) {
  const paged = page_count > 1 && pages.length > 0;
  const web = isWebAddress(file.now);
  const place = shortPath(web ? file.now : folderOf(file.now), use(HomeContext));
  const extent = paged
    ? t.receipt.pages(formatPages(pages), pages.length, page_count)
    : web && pages.length === 0 && t.web.excerpts;
  const detail = extent ? `${extent} · ${place}` : place;
  return (
    <FileCard file={file} detail={detail} page={paged ? pages[0] : undefined}>
      {quotes && (
        <div className="border-t py-1.5">
          <ShortList label={t.panel.quotes} items={quotes} rowHeight={52}>
            {(spot) => (
              <button
                type="button"
                onClick={() => showExhibit({ spot })}
                className="flex w-full items-baseline gap-3 px-3.5 py-1.5 text-left text-sm -outline-offset-2 transition hover:bg-wash"
              >
                <span className="line-clamp-3 min-w-0 flex-1 border-l-2 border-accent/50 pl-2.5 wrap-anywhere">
                  <Plain text={spot.quote ?? ""} multiline />
                </span>
                {paged && (
                  <span className="max-w-28 truncate text-xs text-muted">
                    <Plain text={spot.label ?? t.answer.page(spot.page ?? 1)} />
                  </span>
                )}
              </button>
            )}
          </ShortList>
        </div>
      )}
    </FileCard>
  );
}
