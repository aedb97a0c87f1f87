import { Search } from "lucide-react";
import { keyOf } from "./keys";

interface Props {
  label: string;
  text: string;
  onChange: (text: string) => void;
  onEnter?: () => void;
}

/** A box for words to look for. Escape empties it. */
export function SearchBox({ label, text, onChange, onEnter }: Props) {
  return (
    <label className="flex h-8 min-w-0 flex-1 items-center gap-2 rounded-lg border border-edge bg-raised px-2.5 text-sm -outline-offset-1 outline-accent focus-within:outline-2">
      <Search className="text-muted" />
      <input
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        value={text}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (keyOf(event) === "Escape") onChange("");
          if (keyOf(event) === "Enter") onEnter?.();
        }}
        className="w-full min-w-0 outline-none"
      />
    </label>
  );
}
