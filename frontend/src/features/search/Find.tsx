import { ChevronDown, ChevronUp, Search, X } from "lucide-react";
import { useCallback, useEffect, useEffectEvent, useState, type KeyboardEvent, type Ref } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { seek } from "@/state/paging";
import { attempt, type Place } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { IconButton } from "@/ui/Button";
import { keyOf } from "@/ui/keys";
import { useSettled } from "@/ui/useSettled";

interface Props {
  conversation: string;
  inputRef: Ref<HTMLInputElement>;
  onClose: () => void;
}

/** Finds text in the whole of the branch that is shown, loaded or not. It begins at the end, as the reader does. */
export function Find({ conversation, inputRef, onClose }: Props) {
  const [typed, setTyped] = useState("");
  const text = useSettled(typed).trim();
  const { value, error } = useFetched(
    useCallback(
      async () => ({ of: text, occurrences: text ? await host().FindText(conversation, text) : [] }),
      [conversation, text],
    ),
  );
  const { of = "", occurrences = [] } = value ?? {};
  const total = occurrences.reduce((sum, { count }) => sum + count, 0);

  function placeOf(index: number): Place | undefined {
    for (const { task, part, count } of occurrences) {
      if (index < count) return { task, part, words: [of], nth: index };
      index -= count;
    }
  }
  const [position, setPosition] = useState({ of, index: 0 });
  if (position.of !== of) setPosition({ of, index: total - 1 });
  const index = Math.max(Math.min(position.index, total - 1), 0);
  const show = useEffectEvent(() => attempt(seek(placeOf(index))));
  useEffect(() => show(), [position]);

  const move = (by: number) => total > 0 && setPosition({ of, index: (index + by + total) % total });
  const onKeyDown = (event: KeyboardEvent) => {
    if (keyOf(event) === "Enter") move(event.shiftKey ? 1 : -1);
  };
  return (
    <div
      role="search"
      aria-label={t.find.title}
      onKeyDown={(event) => keyOf(event) === "Escape" && onClose()}
      className="absolute top-1 right-5 z-10 flex h-10 max-w-[calc(100%-2.5rem)] animate-rise items-center rounded-xl border bg-raised pr-1.5 pl-3 text-sm shadow-float has-[input:focus]:border-edge"
    >
      <Search className="text-muted" />
      <input
        ref={inputRef}
        autoFocus
        aria-label={t.find.title}
        placeholder={t.find.title}
        spellCheck={false}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={onKeyDown}
        className="mx-2.5 w-48 min-w-0 outline-none"
      />
      <span role="status" className="mr-2 min-w-16 truncate text-right text-xs text-muted tabular-nums">
        {error ?? (of && (total > 0 ? t.find.position(index + 1, total) : t.find.none))}
      </span>
      <IconButton icon={ChevronUp} label={t.find.earlier} disabled={total === 0} onClick={() => move(-1)} />
      <IconButton icon={ChevronDown} label={t.find.later} disabled={total === 0} onClick={() => move(1)} />
      <IconButton icon={X} label={t.common.close} onClick={onClose} />
    </div>
  );
}
