import { ChevronLeft, ChevronRight } from "lucide-react";
import { t } from "@/i18n";
import { Button } from "./Button";

export const pageSize = 20;

interface Props {
  offset: number;
  /** How many tasks the page shows. */
  shown: number;
  more: boolean;
  onTurn: (offset: number) => void;
}

/** Turns the pages of a list of tasks, the latest first. With only one page, it is not there. */
export function Pager({ offset, shown, more, onTurn }: Props) {
  if (!more && offset === 0) return null;
  return (
    <div className="flex items-center justify-between">
      <Button icon={ChevronLeft} disabled={offset === 0} onClick={() => onTurn(offset - pageSize)}>
        {t.history.newer}
      </Button>
      <p className="text-sm text-muted">{t.history.range(offset + 1, offset + shown)}</p>
      <Button disabled={!more} onClick={() => onTurn(offset + pageSize)}>
        {t.history.older}
        <ChevronRight />
      </Button>
    </div>
  );
}
