import { ArrowDown } from "lucide-react";
import { useEffect } from "react";
import { useStickToBottom } from "use-stick-to-bottom";
import { t } from "@/i18n";
import { useStore } from "@/state/store";
import { IconButton } from "@/ui/Button";
import { Turn } from "./Turn";

/** The open conversation. It follows the output until the user scrolls up. */
export function Thread() {
  const tasks = useStore((store) => store.transcript.tasks);
  const { scrollRef, contentRef, isAtBottom, scrollToBottom, stopScroll } = useStickToBottom({
    initial: "instant",
    resize: "instant",
  });
  useEffect(() => {
    void scrollToBottom("instant");
  }, [tasks.length, scrollToBottom]);

  return (
    <div className="relative min-h-16 flex-1">
      <section
        ref={scrollRef}
        aria-label={t.thread.label}
        tabIndex={0}
        className="absolute inset-0 overflow-y-scroll pl-2.5 -outline-offset-2"
      >
        <div ref={contentRef} className="column space-y-8 pt-3 pb-6">
          {tasks.map((task, index) => (
            <Turn
              key={task.started.task}
              task={task}
              latest={index === tasks.length - 1}
              onInspect={stopScroll}
            />
          ))}
        </div>
      </section>
      {!isAtBottom && (
        <div className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full border bg-raised shadow-soft">
          <IconButton
            icon={ArrowDown}
            label={t.thread.latest}
            className="rounded-full!"
            onClick={() => void scrollToBottom()}
          />
        </div>
      )}
    </div>
  );
}
