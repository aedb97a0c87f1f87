import type { LucideIcon } from "lucide-react";
import { useEffect, useRef } from "react";
import { Plain } from "@/ui/Plain";

/** A completion is one thing that the text at the caret may stand for. */
interface Completion {
  key: string;
  icon: LucideIcon;
  label: string;
  detail: string;
  choose: () => void;
  /** Is for Tab, where that does less than choosing. */
  fill?: () => void;
}

export interface Offer {
  title: string;
  completions: Completion[];
  /** Is shown when there are none. */
  empty?: string;
  /** True while the completions are still those of earlier text. */
  stale?: boolean;
  /** Is for Enter while they are stale. Without it, that key does nothing then. */
  hurry?: () => void;
}

export const listId = "completions";
export const optionId = (index: number) => `${listId}-${index}`;

interface Props {
  offer: Offer;
  active: number;
  onPoint: (index: number) => void;
}

/** The list above the composer. The focus stays in the text box. */
export function Completions({ offer: { title, completions, empty, stale }, active, onPoint }: Props) {
  const current = useRef<HTMLLIElement>(null);
  useEffect(() => {
    current.current?.scrollIntoView({ block: "nearest" });
  }, [active, completions]);
  return (
    <div
      onMouseDown={(event) => event.preventDefault()}
      className="absolute inset-x-0 bottom-full z-20 mb-2 animate-rise rounded-xl border bg-raised p-1 text-sm shadow-float"
    >
      <p className="px-2.5 pt-1.5 pb-1 text-xs font-medium text-muted">{title}</p>
      <ul
        id={listId}
        role="listbox"
        aria-label={title}
        aria-busy={stale}
        tabIndex={0}
        className="max-h-[min(16rem,24vh)] overflow-y-auto empty:hidden"
      >
        {completions.map(({ key, icon: Icon, label, detail, choose }, index) => (
          <li
            key={key}
            ref={index === active ? current : undefined}
            id={optionId(index)}
            role="option"
            aria-selected={index === active}
            onMouseMove={() => onPoint(index)}
            onClick={choose}
            className="flex h-8 cursor-pointer items-center gap-2.5 rounded-lg px-2.5 aria-selected:bg-wash"
          >
            <Icon className="text-muted" />
            <span className="max-w-2/3 shrink-0 truncate font-medium">
              <Plain text={label} />
            </span>{" "}
            <span className="truncate text-muted">
              <Plain text={detail} />
            </span>
          </li>
        ))}
      </ul>
      {completions.length === 0 && (
        <p role="status" className="px-2.5 pt-1 pb-2 text-muted">
          {empty}
        </p>
      )}
    </div>
  );
}
