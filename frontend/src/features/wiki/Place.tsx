import { ChevronRight, FolderOpen, Pencil, Plus, Trash2 } from "lucide-react";
import { useCallback } from "react";
import { asError, host, type WikiPage } from "@/bridge";
import { t } from "@/i18n";
import { attempt } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { setWikiDraft, showWiki } from "@/state/wiki";
import { Button, IconButton } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Note } from "@/ui/Note";
import { baseName, wikiRoot } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { above, headingOf, isFolder } from "./address";
import { Contents } from "./Contents";
import { PageBody } from "./PageBody";
import { rescueFocus } from "./rescueFocus";

/** A link may lead to a page that is yet to be written. */
async function look(address: string): Promise<{ page?: WikiPage; missing?: string }> {
  try {
    return { page: await host().WikiPage(address) };
  } catch (rejection) {
    const { code, message } = asError(rejection);
    if (code === "not_found") return { missing: message };
    throw rejection;
  }
}

/** The page or the folder at an address. */
export function Place({ address, onDelete }: { address: string; onDelete: (address: string) => void }) {
  const { value, error } = useFetched(useCallback(() => look(address), [address]));
  if (!value && !error) return null;
  const page = error ? undefined : value?.page;
  const here = page?.address ?? address.replace(/^viking:\/*/i, wikiRoot).replace(/(?<=\.md)#.*/i, "");
  const name = reveal(baseName(here));
  const create = (
    <Button
      size="small"
      icon={Plus}
      onClick={() => setWikiDraft({ address: here.slice(wikiRoot.length), text: "", original: "" })}
    >
      {t.wiki.createMissing}
    </Button>
  );
  return (
    <>
      <div ref={rescueFocus} tabIndex={-1} className="flex items-center gap-0.5 outline-none">
        <Trail address={here} />
        {page && !isFolder(here) && (
          <Button
            icon={Pencil}
            className="mr-1.5"
            onClick={() =>
              setWikiDraft({ address: here, text: page.text, original: page.text, version: page.version })
            }
          >
            {t.wiki.edit}
          </Button>
        )}
        {!value?.missing && here !== wikiRoot && (
          <>
            <IconButton
              icon={FolderOpen}
              label={t.common.showNamed(name)}
              onClick={() => attempt(host().ShowInFolder(here))}
            />
            <IconButton
              icon={Trash2}
              label={t.wiki.delete(name)}
              onClick={singleClick(() => onDelete(here))}
            />
          </>
        )}
      </div>
      <Note tone="bad" text={error} />
      <Note tone="info" text={value?.missing} action={create} />
      {page &&
        (isFolder(here) ? <Contents folder={here} /> : <PageBody page={page} heading={headingOf(address)} />)}
    </>
  );
}

function Trail({ address }: { address: string }) {
  const nameOf = (folder: string) => <Plain text={folder === wikiRoot ? t.wiki.top : baseName(folder)} />;
  return (
    <nav aria-label={t.wiki.trail} className="min-w-0 flex-1">
      <ol className="flex min-h-8 flex-wrap items-center gap-x-1 text-sm wrap-anywhere">
        {above(address).map((folder) => (
          <li key={folder} className="flex items-center gap-1 text-muted">
            <button
              type="button"
              onClick={() => showWiki(folder)}
              className="rounded-sm hover:text-ink hover:underline"
            >
              {nameOf(folder)}
            </button>
            <ChevronRight className="size-3.5" />
          </li>
        ))}
        <li aria-current="page" className="font-medium">
          {nameOf(address)}
        </li>
      </ol>
    </nav>
  );
}
