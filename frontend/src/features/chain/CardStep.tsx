import { Hand } from "lucide-react";
import type { Card, CardDecided } from "@/bridge";
import { t } from "@/i18n";
import { Plain } from "@/ui/Plain";
import { StepRow } from "./StepRow";

function describe({ decision, by }: CardDecided): string {
  if (by === "mode") return decision === "reject" ? t.chain.rejectedByMode : t.chain.approvedByMode;
  return t.chain.decisions[decision];
}

export function CardStep({ card, decided }: { card: Card; decided: CardDecided }) {
  return (
    <StepRow icon={<Hand />}>
      <p className="text-sm wrap-anywhere">
        {describe(decided)}
        {decided.skip && ` (${t.chain.skipped(decided.skip.length)})`}
        <span className="text-muted">
          {" · "}
          <Plain text={decided.note || card.summary} multiline />
        </span>
      </p>
    </StepRow>
  );
}
