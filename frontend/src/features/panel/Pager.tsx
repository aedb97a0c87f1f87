import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { t } from "@/i18n";
import { IconButton } from "@/ui/Button";
import { keyOf } from "@/ui/keys";

/** Turns pages, or goes to one that is typed. At either end the button stays, and so keeps the focus. */
export function Pager({
  page,
  count,
  onTurn,
}: {
  page: number;
  count: number;
  onTurn: (page: number) => void;
}) {
  const [typed, setTyped] = useState<string>();
  if (count < 2) return null;

  const turn = (to: number) => onTurn(Math.min(Math.max(to, 1), count));
  function settle() {
    // A Chinese input method may give full-width digits.
    const number = parseInt(typed?.normalize("NFKC").replaceAll(",", "") ?? "", 10);
    if (!Number.isNaN(number)) turn(number);
    setTyped(undefined);
  }
  return (
    <div className="flex items-center gap-1 text-sm text-muted tabular-nums">
      <IconButton
        icon={ChevronLeft}
        label={t.viewer.previous}
        aria-disabled={page <= 1}
        className="aria-disabled:opacity-40"
        onClick={() => turn(page - 1)}
      />
      <input
        aria-label={t.viewer.page}
        inputMode="numeric"
        value={typed ?? page}
        onChange={(event) => setTyped(event.target.value)}
        onFocus={(event) => event.target.select()}
        onBlur={settle}
        onKeyDown={(event) => keyOf(event) === "Enter" && settle()}
        className="h-7 w-12 rounded-md border border-edge bg-raised text-center text-ink"
      />
      <span className="px-0.5 whitespace-nowrap">{t.viewer.of(count)}</span>
      <IconButton
        icon={ChevronRight}
        label={t.viewer.next}
        aria-disabled={page >= count}
        className="aria-disabled:opacity-40"
        onClick={() => turn(page + 1)}
      />
    </div>
  );
}
