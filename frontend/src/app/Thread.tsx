import { ArrowDown } from "lucide-react";
import { useEffect, useEffectEvent, useLayoutEffect } from "react";
import { t } from "@/i18n";
import { liveTask, useStore } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { Edge } from "./Edge";
import { Turn } from "./Turn";
import { useFollow } from "./useFollow";
import { useStretch } from "./useStretch";

/** The open conversation. It follows the output until the user scrolls up. */
export function Thread() {
  const { tasks, found, showEarlier, showLater, showLatest } = useStretch();
  const { scroller, away, follow, release } = useFollow(!showLater);
  const jump = () => {
    showLatest();
    follow();
  };

  const live = useStore((store) => liveTask(store)?.started.task);
  const onStarted = useEffectEvent(jump);
  useLayoutEffect(() => void (live && onStarted()), [live]);

  useEffect(() => {
    if (!found) return;
    scroller.current?.querySelector(`[data-task="${found.task}"]`)?.scrollIntoView({ block: "start" });
    release();
  }, [found, scroller, release]);

  const [first, last] = [tasks[0], tasks.at(-1)];
  return (
    <div className="relative min-h-16 flex-1">
      <section
        ref={scroller}
        aria-label={t.thread.label}
        tabIndex={0}
        className="absolute inset-0 overflow-y-scroll pl-2.5 -outline-offset-2 [overflow-anchor:none]"
      >
        <div className="column space-y-8 pt-4 pb-4">
          {showEarlier && (
            <Edge key={`before ${first?.started.task}`} label={t.thread.earlier} onReach={showEarlier} />
          )}
          {tasks.map((task) => (
            <Turn
              key={task.started.task}
              task={task}
              latest={task === last && !showLater}
              onInspect={release}
            />
          ))}
          {showLater && (
            <Edge key={`after ${last?.started.task}`} label={t.thread.later} onReach={showLater} />
          )}
        </div>
      </section>
      <div className="pointer-events-none absolute inset-x-2.5 top-0 h-3 bg-linear-to-b from-paper" />
      <div className="pointer-events-none absolute inset-x-2.5 bottom-0 h-3 bg-linear-to-t from-paper" />
      {away && (
        <div className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full border bg-raised shadow-soft">
          <IconButton icon={ArrowDown} label={t.thread.latest} className="rounded-full!" onClick={jump} />
        </div>
      )}
    </div>
  );
}
