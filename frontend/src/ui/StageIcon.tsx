import { Check, Circle, CircleDashed, CircleSlash, CircleX, MessageSquareText } from "lucide-react";
import type { Stage } from "@/bridge";
import { t } from "@/i18n";
import { Spinner } from "./Button";

const icons = {
  waiting: <Circle className="text-muted" />,
  running: <Spinner />,
  done: <Check className="text-good" />,
  skipped: <CircleSlash className="text-muted" />,
  failed: <CircleX className="text-bad" />,
  answered: <MessageSquareText className="text-muted" />,
  unfinished: <CircleDashed className="text-muted" />,
};

export const isOpen = (stage: Stage) => stage === "waiting" || stage === "running";

/** Shows a stage. What was open when its task ended is unfinished. */
export function StageIcon({ stage, ended }: { stage: Stage; ended: boolean }) {
  const shown = ended && isOpen(stage) ? "unfinished" : stage;
  return (
    <span role="img" aria-label={t.plan.stages[shown]} title={t.plan.stages[shown]} className="shrink-0">
      {icons[shown]}
    </span>
  );
}
