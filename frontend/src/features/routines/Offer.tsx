import { Repeat } from "lucide-react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { showDialog } from "@/state/dialog";
import { showNotice } from "@/state/store";
import { Button } from "@/ui/Button";
import { useAction } from "@/ui/useAction";

/** Offers to make a routine of a task that has completed. */
export function Offer({ task }: { task: string }) {
  const proposing = useAction();
  const propose = () =>
    host()
      .ProposeRoutine(task)
      .then((routine) => showDialog({ kind: "routine", routine }), showNotice);
  return (
    <Button
      look="ghost"
      size="small"
      icon={Repeat}
      busy={proposing.busy}
      onClick={() => proposing.run(propose)}
    >
      {t.routines.make}
    </Button>
  );
}
