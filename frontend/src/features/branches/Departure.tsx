import { Undo2 } from "lucide-react";
import { useCallback } from "react";
import { host } from "@/bridge";
import { t } from "@/i18n";
import { reverse } from "@/state/actions";
import { closeDialog, type Departure as Step } from "@/state/dialog";
import { attempt } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";
import { singleClick } from "@/ui/click";
import { Dialog } from "@/ui/Dialog";
import { Note } from "@/ui/Note";
import { useAction } from "@/ui/useAction";
import { LeftoverText } from "./LeftoverText";

/** Asks what is to become of the changes that a step back would leave standing. */
export function Departure({ departure: { task, revised, take } }: { departure: Step }) {
  const { value: leftovers = [], error } = useFetched(
    useCallback(() => host().LaterChanges(task, revised), [task, revised]),
  );
  const action = useAction();
  const undoable = leftovers.filter(({ undoable }) => undoable);
  const proceed = (undoing: typeof leftovers) =>
    singleClick(() =>
      action.run(async () => {
        for (const { task } of undoing) await reverse(task, "Undo");
        closeDialog();
        attempt(take());
      }),
    );
  const words = t.departure;
  return (
    <Dialog title={words.title} onClose={closeDialog} className="max-w-lg">
      <div className="space-y-4 overflow-y-auto p-5">
        <p className="text-muted">{words.lead}</p>
        <ul className="divide-y rounded-xl border bg-raised empty:hidden">
          {leftovers.map((leftover) => (
            <li key={leftover.task} className="flex px-3.5 py-2.5">
              <LeftoverText leftover={leftover} />
            </li>
          ))}
        </ul>
        <Note tone="bad" text={action.error ?? error} />
        <div className="flex flex-wrap justify-end gap-2">
          <Button look="ghost" onClick={closeDialog}>
            {t.common.cancel}
          </Button>
          <Button disabled={action.busy} onClick={proceed([])}>
            {words.keep}
          </Button>
          {undoable.length > 0 && (
            <Button look="primary" icon={Undo2} busy={action.busy} onClick={proceed(undoable)}>
              {words.undo}
            </Button>
          )}
        </div>
      </div>
    </Dialog>
  );
}
