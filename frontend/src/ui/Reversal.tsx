import { Redo2, TriangleAlert, Undo2 } from "lucide-react";
import { useState } from "react";
import { t } from "@/i18n";
import { Button } from "./Button";
import { singleClick } from "./click";
import { Conflicts } from "./Conflicts";
import { Note } from "./Note";
import { Plain } from "./Plain";
import type { Direction, ReversalControl } from "./useReversal";

const icons = { Undo: Undo2, Redo: Redo2 };

const offers: Record<ReversalControl["standing"], Direction[]> = {
  applied: ["Undo"],
  partly_undone: ["Undo", "Redo"],
  undone: ["Redo"],
};

/** Undo, Redo, or both for a task that is partly undone. */
export function ReversalButtons(props: ReversalControl & { disabled?: boolean }) {
  const { standing, busy, buttons, run, disabled } = props;
  const [pressed, setPressed] = useState<Direction>("Undo");
  const directions = offers[standing];
  return (
    <div ref={buttons} className="flex shrink-0 gap-2">
      {directions.map((direction) => (
        <Button
          // The button that was pressed turns into the one that remains, and so keeps the focus.
          key={directions.length === 1 ? pressed : direction}
          name={direction}
          icon={icons[direction]}
          busy={busy?.startsWith(direction)}
          disabled={disabled}
          onClick={singleClick(() => {
            if (directions.length > 1) setPressed(direction);
            run(direction);
          })}
        >
          {t.reversal[direction].label}
        </Button>
      ))}
    </div>
  );
}

const bringIntoView = (box: HTMLElement | null) => void box?.scrollIntoView({ block: "nearest" });

/** Says why an undo or a redo changed nothing and, if later work is in its way, offers the rest. */
export function Refusal({ refusal, run, dismiss }: ReversalControl) {
  if (!refusal?.obstacle) return <Note tone="bad" text={refusal?.message} className="mx-4 mb-3" />;
  const { conflicts, rest } = refusal.obstacle;
  const { direction } = refusal;
  const words = t.reversal[direction];
  return (
    <div
      ref={bringIntoView}
      role="group"
      aria-label={words.refused}
      onKeyDown={(event) => event.key === "Escape" && dismiss()}
      className="mx-4 mb-3 scroll-mb-8 animate-rise rounded-lg border border-warn/30 bg-warn/5 text-sm"
    >
      <div role="alert" className="px-4 pt-3 pb-1.5">
        <p className="flex items-center gap-2 font-semibold text-warn">
          <TriangleAlert />
          {words.refused}
        </p>
        <p className="mt-1">{t.reversal.obstacle(conflicts.length)}</p>
      </div>
      <Conflicts label={t.reversal.conflicts} conflicts={conflicts} />
      <div className="mt-2.5 flex items-center gap-2 border-t border-warn/20 py-2.5 pr-3 pl-4">
        <p className="min-w-0 flex-1">
          <span className="text-muted">{rest ? t.reversal.rest : t.reversal.noRest}</span>{" "}
          {rest && <Plain text={rest} />}
        </p>
        <Button look="ghost" onClick={singleClick(dismiss)}>
          {rest ? t.common.cancel : t.common.dismiss}
        </Button>
        {rest && (
          <Button look="primary" onClick={singleClick(() => run(direction, "Rest"))}>
            {words.rest}
          </Button>
        )}
      </div>
    </div>
  );
}
