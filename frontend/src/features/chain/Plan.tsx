import { ListChecks } from "lucide-react";
import { useState } from "react";
import type { PlanUpdated } from "@/bridge";
import { t } from "@/i18n";
import { Badge } from "@/ui/Badge";
import { Disclosure } from "@/ui/Disclosure";
import { PlanSteps } from "@/ui/PlanSteps";
import { isOpen } from "@/ui/StageIcon";

/** A task's plan: open until the task completes, unless the user chose otherwise. */
export function Plan({ plan, ended }: { plan: PlanUpdated; ended: boolean }) {
  const [chosen, setChosen] = useState<boolean>();
  const open = plan.steps.filter(({ stage }) => isOpen(stage)).length;
  const summary = (
    <>
      <ListChecks />
      <span className="font-medium text-ink">{t.plan.label}</span>
      {t.plan.progress(plan.steps.length - open, plan.steps.length)}
      {plan.replans > 0 && <Badge>{t.plan.changed(plan.replans)}</Badge>}
    </>
  );
  return (
    <Disclosure
      summary={summary}
      open={chosen ?? (!ended || open > 0)}
      onOpenChange={setChosen}
      className="rounded-xl border px-3 py-2"
    >
      <PlanSteps steps={plan.steps} ended={ended} />
    </Disclosure>
  );
}
