import { Hand } from "lucide-react";
import type { Card, CardDecided } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import { StepRow } from "./StepRow";

function describe({ decision, by }: CardDecided): string {
  const rejected = decision === "reject";
  if (by === "task_grant") return t.chain.approvedByGrant;
  if (by === "mode") return rejected ? t.chain.rejectedByMode : t.chain.approvedByMode;
  if (by === "host" && rejected) return t.chain.rejectedByHost;
  return t.chain.decisions[decision];
}

export function CardStep({ card, decided }: { card: Card; decided?: CardDecided }) {
  const skipped = decided?.skip?.length ?? 0;
  return (
    <StepRow icon={<Hand className={decided ? undefined : "text-accent"} />}>
      <p className="text-sm wrap-anywhere">
        {decided ? describe(decided) : t.chain.asked}
        {skipped > 0 && ` (${t.chain.skipped(skipped)})`}
        {decided && (
          <span className="text-muted">
            {" · "}
            <Plain text={decided.note || card.summary} multiline />
          </span>
        )}
      </p>
    </StepRow>
  );
}
