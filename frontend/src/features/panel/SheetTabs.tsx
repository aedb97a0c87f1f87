import type { Sheet } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import { tabLook } from "@/ui/preview/TabStrip";

/** Leads to each sheet of a workbook. A long sheet has several pages, which the pager turns. */
export function SheetTabs({
  sheet: { page, tabs },
  onTurn,
}: {
  sheet: Sheet;
  onTurn: (page: number) => void;
}) {
  if (!tabs) return null;
  const current = tabs.findLast((tab) => tab.page <= page);
  return (
    <nav aria-label={t.preview.sheets} className="flex shrink-0 gap-0.5 overflow-x-auto px-3 pb-2">
      {tabs.map((tab) => (
        <button
          key={tab.page}
          type="button"
          aria-current={tab === current}
          onClick={() => onTurn(tab.page)}
          className={`${tabLook} aria-[current=true]:bg-accent/10 aria-[current=true]:text-accent`}
        >
          <Plain text={tab.name} />
        </button>
      ))}
    </nav>
  );
}
