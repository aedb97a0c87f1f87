import { Repeat } from "lucide-react";
import { t } from "@/i18n";
import { mostPressingRun, showRoutine } from "@/state/routines";
import { useStore } from "@/state/store";
import { Status } from "./List";
import { link } from "./row";

/** Leads to the routines, and stands for their runs, which the list of conversations leaves out. */
export function RoutinesLink() {
  const open = useStore((store) => store.page === "routines");
  const run = useStore((store) => mostPressingRun(store.conversations));
  return (
    <button type="button" aria-current={open} className={link} onClick={() => showRoutine()}>
      <Repeat />
      <span className="flex-1">{t.routines.title}</span>
      {run && <Status conversation={run} />}
    </button>
  );
}
