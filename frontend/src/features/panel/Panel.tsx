import { useState, type KeyboardEvent } from "react";
import { t } from "@/i18n";
import { closePanel, showExhibit, usePanel, usePanelRoom } from "@/state/panel";
import { useStore } from "@/state/store";
import { keyOf } from "@/ui/keys";
import { DiffView } from "./DiffView";
import { Lists } from "./Lists";
import { Resizer } from "./Resizer";
import { Viewer, type Formatter } from "./Viewer";

/** What lies beside a conversation: its plans, changes and sources, or one file. */
export function Panel({ Markdown }: { Markdown: Formatter }) {
  const conversation = useStore((store) => store.current);
  const exhibit = usePanel((panel) => panel.exhibit);
  const room = usePanelRoom();
  const width = usePanel((panel) => Math.min(panel.width, room));

  // Each exhibit starts afresh, even one that is asked for again.
  const [shown, setShown] = useState({ exhibit, key: 0 });
  if (shown.exhibit !== exhibit) setShown({ exhibit, key: shown.key + 1 });

  function onKeyDown(event: KeyboardEvent) {
    if (keyOf(event) !== "Escape" || event.defaultPrevented) return;
    if (exhibit) showExhibit(undefined);
    else closePanel();
  }

  if (!conversation) return null;
  return (
    <aside
      aria-label={t.panel.label}
      style={{ width }}
      onKeyDown={onKeyDown}
      className="relative flex shrink-0 flex-col border-l bg-sunken"
    >
      <Lists key={conversation} conversation={conversation} hidden={exhibit !== undefined} />
      {exhibit &&
        ("spot" in exhibit ? (
          <Viewer key={shown.key} spot={exhibit.spot} width={width} Markdown={Markdown} />
        ) : (
          <DiffView key={shown.key} {...exhibit} />
        ))}
      <Resizer width={width} room={room} />
    </aside>
  );
}
