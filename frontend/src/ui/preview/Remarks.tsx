import { ChartColumn } from "lucide-react";
import { formatParagraph } from "@/i18n/format";
import { Plain } from "@/ui/Plain";

/** Notes that are longer than this together get a line each. */
const longestParagraph = 120;

/** What a preview or a sheet has but does not show: its charts, and whatever else is left out. */
export function Remarks({ charts = [], notes = [] }: { charts?: string[]; notes?: string[] }) {
  if (charts.length + notes.length === 0) return null;
  const paragraph = formatParagraph(notes);
  const lines = paragraph.length > longestParagraph ? notes : [paragraph].filter(Boolean);
  return (
    <div className="shrink-0 space-y-0.5 border-t px-3 py-1.5 text-xs/5 text-muted wrap-anywhere">
      {charts.map((chart, index) => (
        <p key={index} className="flex gap-1.5 text-ink">
          <ChartColumn className="mt-0.75 size-3.5 text-accent" />
          <Plain text={chart} />
        </p>
      ))}
      {lines.map((line, index) => (
        <p key={index}>
          <Plain text={line} />
        </p>
      ))}
    </div>
  );
}
