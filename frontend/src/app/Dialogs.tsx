import { useDialog } from "@/state/dialog";
import { onDemand } from "@/ui/onDemand";

const Search = onDemand(async () => (await import("@/features/search/Search")).Search);
const Rename = onDemand(async () => (await import("@/features/sidebar/Rename")).Rename);
const Delete = onDemand(async () => (await import("@/features/sidebar/Delete")).Delete);
const Checkpoints = onDemand(async () => (await import("@/features/branches/Checkpoints")).Checkpoints);
const Departure = onDemand(async () => (await import("@/features/branches/Departure")).Departure);
const RoutineEditor = onDemand(async () => (await import("@/features/routines/Editor")).Editor);

/** The dialog about conversations that is open. */
export function Dialogs() {
  const { dialog } = useDialog();
  switch (dialog?.kind) {
    case "search":
      return <Search />;
    case "rename":
      return <Rename {...dialog} />;
    case "delete":
      return <Delete {...dialog} />;
    case "checkpoints":
      return <Checkpoints {...dialog} />;
    case "departure":
      return <Departure {...dialog} />;
    case "routine":
      return <RoutineEditor {...dialog} />;
    default:
      return null;
  }
}
