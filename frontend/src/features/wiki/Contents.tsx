import { BookOpen, FolderOpen, Plus } from "lucide-react";
import { useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { attempt, revise } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { setWikiDraft } from "@/state/wiki";
import { Button, IconButton } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Empty } from "@/ui/Page";
import { wikiRoot } from "@/ui/path";
import { SearchBox } from "@/ui/SearchBox";
import { useSettled } from "@/ui/useSettled";
import { rescueFocus } from "./rescueFocus";
import { Results } from "./Results";
import { Tree } from "./Tree";

const fetchWiki = () => host().Wiki();
const openFolder = () => attempt(host().OpenWikiFolder());

/** What a folder holds and, at the root, a search of it all. */
export function Contents({ folder }: { folder: string }) {
  const { value: entries, error } = useFetched(fetchWiki);
  const [text, setText] = useState("");
  const query = useSettled(text).trim();
  const create = (
    <Button
      look="primary"
      icon={Plus}
      onClick={() => setWikiDraft({ address: folder.slice(wikiRoot.length), text: "", original: "" })}
    >
      {t.wiki.create}
    </Button>
  );
  const retry = (
    <Button size="small" onClick={revise}>
      {t.common.retry}
    </Button>
  );
  if (!entries && !error) return null;
  if (entries?.length === 1) {
    return (
      <div ref={rescueFocus} tabIndex={-1} className="outline-none">
        <Empty icon={BookOpen} title={t.wiki.empty}>
          {t.wiki.emptyHint}
        </Empty>
        <div className="-mt-10 flex flex-wrap justify-center gap-2">
          {create}
          <Button icon={FolderOpen} onClick={openFolder}>
            {t.wiki.openFolder}
          </Button>
        </div>
      </div>
    );
  }
  return (
    <div ref={rescueFocus} tabIndex={-1} className="space-y-3 outline-none">
      {folder === wikiRoot && (
        <div className="flex items-center gap-2">
          <SearchBox label={t.wiki.search} text={text} onChange={setText} />
          <IconButton icon={FolderOpen} label={t.wiki.openFolder} onClick={openFolder} />
          {create}
        </div>
      )}
      <Note tone="bad" text={error} action={retry} />
      {entries &&
        (query ? <Results query={query} entries={entries} /> : <Tree entries={entries} folder={folder} />)}
      {folder !== wikiRoot && create}
    </div>
  );
}
