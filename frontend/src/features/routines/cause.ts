import type { Cause } from "@/bridge";
import { t } from "@/i18n";
import { formatList, formatMoment, formatParagraph } from "@/i18n/format";
import { baseName } from "@/ui/path";

const named = 3;

/** Says why a routine ran. That of a run whose conversation was deleted is no longer known. */
export function causeInWords({ kind, due, late, files = [], more }: Cause): string {
  const { causes } = t.routines;
  if (due) return (late ? causes.late : causes.due)(formatMoment(due));
  if (files.length === 0) return kind === "user" ? causes.user : "";
  const arrived = causes.files(
    formatList(files.slice(0, named).map(baseName)),
    Math.max(files.length - named, 0),
  );
  return formatParagraph(more ? [arrived, causes.more(more)] : [arrived]);
}
