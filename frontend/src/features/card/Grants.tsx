import { KeyRound } from "lucide-react";
import { t } from "@/i18n";
import { formatParagraph } from "@/i18n/format";
import { Plain } from "@/ui/Plain";

/** What approving allows beyond the card's own rows. It stands right above the button. */
export function Grants({ grants, tickable }: { grants: string[]; tickable: boolean }) {
  return (
    <div role="note" aria-label={t.send.grants} className="flex gap-2 rounded-lg bg-wash px-3 py-2 text-sm">
      <KeyRound className="mt-0.5 text-accent" />
      <p className="min-w-0 wrap-anywhere">
        <Plain text={formatParagraph(tickable ? [...grants, t.send.unticking] : grants)} />
      </p>
    </div>
  );
}
