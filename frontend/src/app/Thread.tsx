import { ArrowDown } from "lucide-react";
import { useEffect } from "react";
import { t } from "@/i18n";
import { useStore } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { Turn } from "./Turn";
import { useFollow } from "./useFollow";

/** The open conversation. It follows the output until the user scrolls up. */
export function Thread() {
  const tasks = useStore((store) => store.transcript.tasks);
  const { scroller, away, follow, release } = useFollow();
  useEffect(follow, [tasks.length, follow]);

  const sought = useStore((store) => tasks.findIndex(({ started }) => started.task === store.sought));
  useEffect(() => {
    if (sought < 0) return;
    release();
    scroller.current?.querySelectorAll("article")[sought]?.scrollIntoView({ block: "start" });
  }, [sought, scroller, release]);

  return (
    <div className="relative min-h-16 flex-1">
      <section
        ref={scroller}
        aria-label={t.thread.label}
        tabIndex={0}
        className="absolute inset-0 overflow-y-scroll pl-2.5 -outline-offset-2"
      >
        <div className="column space-y-8 pt-4 pb-4">
          {tasks.map((task, index) => (
            <Turn
              key={task.started.task}
              task={task}
              latest={index === tasks.length - 1}
              onInspect={release}
            />
          ))}
        </div>
      </section>
      <div className="pointer-events-none absolute inset-x-2.5 top-0 h-3 bg-linear-to-b from-paper" />
      <div className="pointer-events-none absolute inset-x-2.5 bottom-0 h-3 bg-linear-to-t from-paper" />
      {away && (
        <div className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full border bg-raised shadow-soft">
          <IconButton icon={ArrowDown} label={t.thread.latest} className="rounded-full!" onClick={follow} />
        </div>
      )}
    </div>
  );
}
