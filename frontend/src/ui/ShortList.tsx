import { useState, type ReactNode } from "react";
import { t } from "@/i18n";
import { Button } from "./Button";
import { VirtualList } from "./VirtualList";

const shownAtFirst = 5;

interface Props<T> {
  label: string;
  items: T[];
  rowHeight: number;
  children: (item: T) => ReactNode;
}

/** A list's first few rows, and on request all of them in a box that scrolls. */
export function ShortList<T>({ label, items, rowHeight, children }: Props<T>) {
  const [all, setAll] = useState(false);
  return (
    <>
      {all ? (
        <VirtualList label={label} items={items} rowHeight={rowHeight} className="max-h-80">
          {children}
        </VirtualList>
      ) : (
        <ul aria-label={label}>
          {items.slice(0, shownAtFirst).map((item, index) => (
            <li key={index}>{children(item)}</li>
          ))}
        </ul>
      )}
      {items.length > shownAtFirst && (
        <Button look="ghost" size="small" className="ml-2" onClick={() => setAll(!all)}>
          {all ? t.common.showFewer : t.common.showAll(items.length)}
        </Button>
      )}
    </>
  );
}
