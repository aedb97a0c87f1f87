import { ArrowUp } from "lucide-react";
import type { SurfaceUpdated } from "@/bridge";
import { t, useLanguage } from "@/i18n";
import { seek } from "@/state/paging";
import { attempt, useStore } from "@/state/store";
import type { Task } from "@/state/transcript";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { Note } from "@/ui/Note";
import { onDemand } from "@/ui/onDemand";
import type { Markdown } from "./context";

const Frame = onDemand(async () => (await import("./Frame")).Frame);

interface Props {
  task: Task;
  /** The app lends that of answers. */
  Markdown: Markdown;
  /** The user is at work in a surface, which must not scroll away as it grows. */
  onInspect: () => void;
}

/** The surfaces that a task made or changed. */
export function Surfaces({ task, Markdown, onInspect }: Props) {
  return (
    task.surfaces && (
      <div className="space-y-3 empty:hidden" onFocus={onInspect} onPointerDown={onInspect}>
        {task.surfaces.map((update) => (
          <Placed key={`${update.surface.born} ${update.surface.id}`} update={update} Markdown={Markdown} />
        ))}
      </div>
    )
  );
}

/** A surface is drawn in its latest state, in the first of its tasks that the transcript holds. Later ones point there. */
function Placed({ update, Markdown }: { update: SurfaceUpdated; Markdown: Markdown }) {
  // Dates are worked out once, in the language of the time.
  const language = useLanguage();
  const { id, born } = update.surface;
  const isIt = ({ surface }: SurfaceUpdated) => surface.id === id && surface.born === born;
  const isNamesake = ({ surface }: SurfaceUpdated) => surface.id === id;
  const home = useStore(
    ({ transcript }) => transcript.tasks.find((task) => task.surfaces?.some(isIt))?.started.task,
  );
  const latest = useStore(({ transcript }) =>
    transcript.tasks.findLast((task) => task.surfaces?.some(isNamesake))?.surfaces?.findLast(isNamesake),
  );
  if (!latest) return null;

  const gone = latest.surface.deleted || !isIt(latest);
  if (home !== update.task) {
    if (gone || update.submitted) return null;
    return (
      <Button
        size="small"
        icon={ArrowUp}
        className="flex!"
        onClick={() => attempt(seek({ task: home ?? update.task }))}
      >
        {t.surface.updated}
      </Button>
    );
  }
  if (gone)
    return (
      <p className="rounded-xl border border-dashed border-edge px-4 py-2 text-sm text-muted">
        {t.surface.removed}
      </p>
    );
  if (!latest.surface.components) return null;
  return (
    <Boundary fallback={<Note tone="warn" text={t.surface.broken} />}>
      <Frame key={language} conversation={update.conversation} surface={latest.surface} Markdown={Markdown} />
    </Boundary>
  );
}
