import { ArrowDown } from "lucide-react";
import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";
import { host, onEvent } from "@/bridge";
import { Aside } from "@/features/branches/Aside";
import { OutlineContext } from "@/features/branches/outline";
import { Find } from "@/features/search/Find";
import { t } from "@/i18n";
import { seek } from "@/state/paging";
import { attempt } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { IconButton } from "@/ui/Button";
import { Edge } from "./Edge";
import { Turn } from "./Turn";
import { useArrival } from "./useArrival";
import { useFollow } from "./useFollow";
import { useShortcuts } from "./useShortcuts";
import { useStretch } from "./useStretch";

/** The open conversation. It follows the output until the user scrolls up. */
export function Thread({ conversation }: { conversation: string }) {
  const { tasks, found, showEarlier, showLater, showLatest } = useStretch();
  const { scroller, away, follow, release } = useFollow(!showLater);
  const jump = () => {
    showLatest();
    follow();
  };

  // A quick task may start and end between two renders, so the store would never show it live.
  const onStarted = useEffectEvent(jump);
  useEffect(
    () =>
      onEvent((event) => event.type === "task_started" && event.conversation === conversation && onStarted()),
    [conversation],
  );

  useArrival(scroller, found, release);

  const outline = useFetched(useCallback(() => host().Outline(conversation), [conversation])).value;

  const [finding, setFinding] = useState(false);
  const findBox = useRef<HTMLInputElement>(null);
  const unmark = () => attempt(seek());
  const closeFind = () => {
    setFinding(false);
    unmark();
    scroller.current?.focus();
  };
  useShortcuts({
    f: () => {
      setFinding(true);
      findBox.current?.select();
    },
  });

  const [first, last] = [tasks[0], tasks.at(-1)];
  return (
    <div className="relative min-h-16 flex-1">
      {finding && <Find conversation={conversation} inputRef={findBox} onClose={closeFind} />}
      <section
        ref={scroller}
        aria-label={t.thread.label}
        tabIndex={0}
        onPointerDown={found?.words && !finding ? unmark : undefined}
        className="absolute inset-0 overflow-y-scroll pl-2.5 -outline-offset-2 [overflow-anchor:none]"
      >
        <div className="column space-y-8 pt-4 pb-4">
          {showEarlier && (
            <Edge key={`before ${first?.started.task}`} label={t.thread.earlier} onReach={showEarlier} />
          )}
          <OutlineContext value={outline}>
            {tasks.map((task) => (
              <Turn
                key={task.started.task}
                task={task}
                latest={task === last && !showLater}
                onInspect={release}
              />
            ))}
            {!showLater && <Aside conversation={conversation} />}
          </OutlineContext>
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
