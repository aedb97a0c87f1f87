import clsx from "clsx";
import { Maximize2 } from "lucide-react";
import { Tabs } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { Preview } from "@/bridge";
import { t } from "@/i18n";
import { formatNamed } from "@/i18n/format";
import { IconButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Plain } from "@/ui/Plain";
import { CellEdits, Revisions } from "./Differences";
import { GridView } from "./GridView";
import { Prose } from "./Prose";
import { Entries } from "./Entries";
import { Remarks } from "./Remarks";
import { TabStrip } from "./TabStrip";
import { Thumbnails } from "./Thumbnails";

/** A pane is what one tab of a preview shows. */
interface Pane {
  name: string;
  summary?: string;
  content: ReactNode;
  charts?: string[];
  notes: string[];
}

/** Returns the changes, the content and each sheet, and then the same of the file that is replaced. */
function panesOf(preview: Preview, large: boolean): Pane[] {
  const { summary, edits, revisions, entries, grids = [], prose, thumbnails, notes = [], replaces } = preview;
  const own = replaces ? t.card.after : t.preview.kinds[preview.kind];
  const panes: Pane[] = [];
  const add = (name: string, content: ReactNode) => content && panes.push({ name, summary, content, notes });
  add(t.preview.changes, edits && <CellEdits edits={edits} />);
  add(t.preview.changes, revisions && <Revisions revisions={revisions} />);
  add(own, entries && <Entries entries={entries} />);
  add(own, prose && <Prose text={prose} />);
  add(own, thumbnails && <Thumbnails thumbnails={thumbnails} large={large} />);
  for (const grid of grids) {
    const name = grid.name ?? own;
    const content = <GridView grid={grid} label={name} />;
    panes.push({ name, summary, content, charts: grid.charts, notes: [...(grid.notes ?? []), ...notes] });
  }
  if (panes.length === 0) panes.push({ name: own, summary, content: null, notes });
  const former = replaces ? panesOf(replaces, large) : [];
  const before = (name: string) => (former.length > 1 ? formatNamed(t.card.before, name) : t.card.before);
  return [...panes, ...former.map((pane) => ({ ...pane, name: before(pane.name) }))];
}

interface Props {
  preview: Preview;
  label: string;
  /** Must bound the height. */
  className: string;
  /** A preview that has all the room there is cannot be enlarged. */
  large?: boolean;
}

/** Shows whichever parts a preview has, so that a new kind of file or result needs no code here. */
export function PreviewView({ preview, label, className, large = false }: Props) {
  const [chosen, setChosen] = useState("0");
  const [enlarged, setEnlarged] = useState(false);
  const panes = panesOf(preview, large);
  const pane = panes[Number(chosen)];
  return (
    <Tabs.Root
      role="group"
      aria-label={label}
      value={chosen}
      onValueChange={setChosen}
      className={clsx("isolate flex flex-col overflow-hidden bg-raised text-ink", className)}
    >
      <div className="flex min-h-8 shrink-0 items-center gap-2 bg-paper px-1.5">
        <TabStrip label={t.preview.parts} names={panes.map(({ name }) => name)} />
        <p className={clsx("ml-auto max-w-3/5 shrink-0 py-1 text-right text-xs text-muted", large && "pr-2")}>
          <Plain text={pane?.summary ?? ""} />
        </p>
        {!large && (
          <IconButton icon={Maximize2} label={t.preview.enlarge} onClick={() => setEnlarged(true)} />
        )}
      </div>
      {panes.map(({ content }, index) => (
        <Tabs.Content
          key={index}
          value={String(index)}
          className={clsx("min-h-0 flex-1 overflow-auto -outline-offset-2", content && "border-t")}
        >
          {content}
        </Tabs.Content>
      ))}
      <Remarks charts={pane?.charts} notes={pane?.notes} />
      {enlarged && (
        <Dialog title={label} onClose={() => setEnlarged(false)} className="max-w-5xl">
          <PreviewView preview={preview} label={label} large className="min-h-0" />
        </Dialog>
      )}
    </Tabs.Root>
  );
}
