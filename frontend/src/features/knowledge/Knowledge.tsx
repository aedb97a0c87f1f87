import { Folder, FolderSearch, Plus } from "lucide-react";
import { useState } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { useLibraryVersion } from "@/state/library";
import { revise, useSetup } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { Empty } from "@/ui/Page";
import { baseName } from "@/ui/path";
import { Plain } from "@/ui/Plain";
import { AddSource, type Addition } from "./AddSource";
import { CollectionCard } from "./CollectionCard";
import { Inquiry } from "./Inquiry";

const fetchCollections = () => host().Collections();

/** The collections that Steward searches, and a box to search them by hand. */
export function Knowledge() {
  const { value: collections, error } = useFetched(fetchCollections, useLibraryVersion());
  const [addition, setAddition] = useState<Addition>();
  const retry = (
    <Button size="small" onClick={revise}>
      {t.common.retry}
    </Button>
  );
  const add = (
    <Button look="primary" icon={Plus} onClick={() => setAddition({})}>
      {t.knowledge.add}
    </Button>
  );
  return (
    <>
      <Note tone="bad" text={error} action={retry} />
      {collections?.length === 0 && (
        <div>
          <Empty icon={FolderSearch} title={t.knowledge.empty}>
            {t.knowledge.emptyHint}
          </Empty>
          <div className="-mt-10 flex flex-wrap justify-center gap-2">
            {add}
            <Suggestions onChosen={(folder) => setAddition({ folder })} />
          </div>
        </div>
      )}
      {collections && collections.length > 0 && (
        <Inquiry beside={add}>
          <ul aria-label={t.knowledge.collections} className="space-y-3">
            {collections.map((collection) => (
              <CollectionCard
                key={collection.name}
                collection={collection}
                onAdd={() => setAddition({ collection: collection.name })}
              />
            ))}
          </ul>
        </Inquiry>
      )}
      {addition && <AddSource {...addition} onClose={() => setAddition(undefined)} />}
    </>
  );
}

function Suggestions({ onChosen }: { onChosen: (folder: string) => void }) {
  const { folders, suggested } = useSetup();
  return [...new Set([...folders, ...suggested])].slice(0, 3).map((folder) => (
    <Button key={folder} icon={Folder} onClick={() => onChosen(folder)}>
      <Plain text={baseName(folder)} />
    </Button>
  ));
}
