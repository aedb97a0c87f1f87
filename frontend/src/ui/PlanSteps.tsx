import clsx from "clsx";
import type { PlanStep } from "@/bridge";
import { t } from "@/i18n";
import { Badge } from "./Badge";
import { Plain } from "./Plain";
import { StageIcon } from "./StageIcon";
import { unmarked } from "./unmarked";

export function PlanSteps({ steps, ended }: { steps: PlanStep[]; ended: boolean }) {
  return (
    <ol aria-label={t.plan.label} className="mt-2 space-y-1.5 text-sm">
      {steps.map((step, index) => (
        <li key={index} className="flex items-start gap-2 *:first:mt-0.5">
          <StageIcon stage={step.stage} ended={ended} />
          <div className="min-w-0 flex-1 wrap-anywhere">
            <p
              className={clsx(
                step.stage === "running" && "font-medium",
                step.stage === "skipped" && "text-muted",
              )}
            >
              <Plain text={step.do} />
            </p>
            {[step.if && t.plan.condition(step.if), step.note && unmarked(step.note)].map(
              (aside, place) =>
                aside && (
                  <p key={place} className="text-xs text-muted">
                    <Plain text={aside} />
                  </p>
                ),
            )}
          </div>
          {step.parallel && !step.if && <Badge>{t.plan.parallel}</Badge>}
        </li>
      ))}
    </ol>
  );
}
