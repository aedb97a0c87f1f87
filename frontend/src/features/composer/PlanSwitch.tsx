import { ListChecks } from "lucide-react";
import { t } from "@/i18n";
import { togglePlan, useStore } from "@/state/store";
import { Button } from "@/ui/Button";

/** Chooses the strategy of the requests that follow. */
export function PlanSwitch() {
  const on = useStore((store) => store.strategy === "plan");
  return (
    <Button
      look="ghost"
      size="small"
      icon={ListChecks}
      aria-pressed={on}
      title={t.plan.firstHint}
      className="aria-pressed:bg-accent/10 aria-pressed:text-accent"
      onClick={togglePlan}
    >
      {t.plan.first}
    </Button>
  );
}
