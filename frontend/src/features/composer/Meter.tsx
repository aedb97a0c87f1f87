import { Popover } from "radix-ui";
import { useCallback } from "react";
import { host, type Context } from "@/bridge";
import { t } from "@/i18n";
import { showSettings, useStore } from "@/state/store";
import { useFetched } from "@/state/useFetched";
import { Button } from "@/ui/Button";

/** How full the model's context is, and what the conversation has cost. */
export function Meter({ conversation }: { conversation: string }) {
  const context = useStore((store) => store.transcript.tasks.findLast((task) => task.context)?.context);
  return context ? <Reading conversation={conversation} context={context} /> : null;
}

function Reading({ conversation, context }: { conversation: string; context: Context }) {
  const { used, window: size, limit } = context;
  // Each reply brings a new context, and adds to the cost.
  const { value } = useFetched(
    useCallback(async () => ({ context, spent: await host().Spent(conversation) }), [conversation, context]),
  );
  const spent = value?.spent;
  const percent = Math.min(Math.ceil((100 * used) / size), 100);
  const colour = used > limit * 0.85 ? "text-warn" : "text-accent";
  const price = spent?.cost ? t.usage.cost(spent) : undefined;
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button look="ghost" size="small" aria-label={t.meter.label(percent, price)} className="tabular-nums">
          <svg
            viewBox="0 0 16 16"
            className={`size-4 -rotate-90 fill-none stroke-[2.5] ${colour}`}
            aria-hidden
          >
            <circle cx="8" cy="8" r="6.5" className="stroke-line" />
            <circle
              cx="8"
              cy="8"
              r="6.5"
              pathLength={100}
              strokeDasharray={`${percent} 100`}
              stroke="currentColor"
            />
          </svg>
          <span className="text-xs">{[`${percent}%`, price].filter(Boolean).join(" · ")}</span>
        </Button>
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content
          aria-label={t.meter.title}
          side="top"
          align="end"
          sideOffset={8}
          collisionPadding={12}
          className="z-20 w-80 animate-rise space-y-2 rounded-xl border bg-raised p-4 text-sm shadow-float outline-none"
        >
          <p className="flex justify-between">
            <span className="font-medium">{t.meter.context}</span>
            <span className="text-muted tabular-nums">{t.meter.tokens(used, size)}</span>
          </p>
          <div className={`h-1.5 overflow-hidden rounded-full bg-line ${colour}`}>
            <div className="h-full rounded-full bg-current" style={{ width: `${percent}%` }} />
          </div>
          <p className="text-xs text-muted">{t.meter.compacts(limit)}</p>
          <p className="mt-3 border-t pt-3 font-medium">{t.meter.spent}</p>
          <p className="text-muted">{spent?.requests ? t.usage.spent(spent) : t.meter.nothing}</p>
          <Popover.Close asChild>
            <Button size="small" onClick={() => showSettings("usage")}>
              {t.meter.settings}
            </Button>
          </Popover.Close>
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
