import type { Preview } from "@/bridge";
import { t } from "@/i18n";
import type { Diff } from "./diff";
import { DiffRow } from "./DiffRow";
import { Note } from "./Note";
import { PreviewView } from "./preview";
import { VirtualList } from "./VirtualList";

/** What a card showed of a file that was replaced. */
export interface Compared {
  preview?: Preview;
  diff?: Diff;
}

/** Fills the rest of a column. */
export function Comparison({ preview, diff }: Compared) {
  if (preview)
    return <PreviewView preview={preview} label={t.panel.diff} large className="min-h-0 flex-1 border-t" />;
  if (!diff) return <Note tone="info" text={t.panel.noDiff} className="m-3" />;
  return (
    <VirtualList
      label={t.panel.diff}
      items={diff.lines}
      rowHeight={20}
      className="min-h-0 flex-1 border-t bg-paper"
    >
      {(line) => <DiffRow line={line} />}
    </VirtualList>
  );
}
