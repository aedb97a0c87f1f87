import { useCallback, useMemo, useState } from "react";
import { host, type Collection, type IndexedFile, type IndexState } from "@/bridge";
import { t } from "@/i18n";
import { useLibraryVersion } from "@/state/library";
import { useFetched } from "@/state/useFetched";
import { Badge, type Tone } from "@/ui/Badge";
import { Checkbox } from "@/ui/Checkbox";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { Plain } from "@/ui/Plain";
import { reveal } from "@/ui/reveal";
import { SearchBox } from "@/ui/SearchBox";
import { VirtualList } from "@/ui/VirtualList";
import { Origin } from "./Origin";

const tones: Record<IndexState, Tone> = {
  waiting: "neutral",
  readable: "accent",
  ready: "good",
  unreadable: "warn",
};

interface Props {
  collection: Collection;
  /** Whether to begin with only the files that could not be read, or not wholly. */
  troubled: boolean;
  onClose: () => void;
}

/** Each document of a collection, with how far it has come. */
export function Files({ collection: { name, passed_over }, troubled, onClose }: Props) {
  const fetch = useCallback(() => host().CollectionFiles(name), [name]);
  const { value: files, error } = useFetched(fetch, useLibraryVersion());
  const [text, setText] = useState("");
  const [onlyTroubled, setOnlyTroubled] = useState(troubled);
  const shown = useMemo(() => {
    const wanted = text.trim().toLowerCase();
    const fits = ({ path, title = "" }: IndexedFile) => `${path}\n${title}`.toLowerCase().includes(wanted);
    return files?.filter((file) => fits(file) && (!onlyTroubled || file.problem));
  }, [files, text, onlyTroubled]);
  return (
    <Dialog title={t.knowledge.filesOf(reveal(name))} onClose={onClose} className="h-[36rem] max-w-2xl">
      <div className="flex items-center gap-4 px-5 py-3">
        <SearchBox label={t.knowledge.filter} text={text} onChange={setText} />
        <label className="flex cursor-pointer items-center gap-2 text-sm">
          <Checkbox checked={onlyTroubled} onCheckedChange={(on) => setOnlyTroubled(on === true)} />
          {t.knowledge.onlyTroubled}
        </label>
      </div>
      <Note tone="bad" text={error} className="mx-5 mb-3" />
      {shown?.length === 0 && <p className="py-12 text-center text-sm text-muted">{t.knowledge.noFiles}</p>}
      {shown && shown.length > 0 && (
        <VirtualList label={t.knowledge.files} items={shown} rowHeight={56} className="flex-1 border-t py-1">
          {(file) => <Row file={file} />}
        </VirtualList>
      )}
      {passed_over && (
        <p className="mt-auto border-t px-5 py-2.5 text-xs text-muted">
          {t.knowledge.passedOver(passed_over)}
        </p>
      )}
    </Dialog>
  );
}

function Row({ file }: { file: IndexedFile }) {
  return (
    <div className="py-2 pr-3 pl-5 text-sm">
      <Origin {...file}>
        <Badge tone={tones[file.state]}>{t.knowledge.states[file.state]}</Badge>
      </Origin>
      {file.problem && (
        <p className="text-warn wrap-anywhere">
          <Plain text={file.problem} />
        </p>
      )}
    </div>
  );
}
