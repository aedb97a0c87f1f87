import clsx from "clsx";
import { Mic } from "lucide-react";
import { useRef, type PointerEvent } from "react";
import { t } from "@/i18n";
import { formatClock } from "@/i18n/format";
import { focusComposer } from "@/state/focus";
import { begin, end, meterLength, useHold, type Meter } from "./hold";
import { useTalkKeys } from "./useTalkKeys";

/** The microphone is on while this is held. */
export function TalkButton() {
  const meter = useHold((hold) => hold.meter);
  const button = useRef<HTMLButtonElement>(null);
  useTalkKeys(button);

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    // The release then comes here, wherever the pointer has gone.
    event.currentTarget.setPointerCapture(event.pointerId);
    focusComposer();
    begin();
  }
  return (
    <>
      {meter && <Levels {...meter} />}
      <button
        ref={button}
        type="button"
        aria-label={t.voice.hold}
        aria-keyshortcuts="Control+M"
        aria-pressed={meter !== undefined}
        title={t.voice.holdHint}
        className={clsx(
          "grid size-8 shrink-0 touch-none place-items-center rounded-full transition",
          meter ? "bg-bad text-on-accent" : "text-muted hover:bg-wash hover:text-ink",
        )}
        onPointerDown={press}
        onPointerUp={() => end("released")}
        onPointerCancel={() => end("interrupted")}
        onLostPointerCapture={() => end("interrupted")}
        onMouseDown={(event) => event.preventDefault()}
        onContextMenu={(event) => event.preventDefault()}
      >
        <Mic />
      </button>
    </>
  );
}

function Levels({ seconds, levels }: Meter) {
  const open = levels.length > 0;
  return (
    <div className="flex min-w-0 items-center gap-2 px-1.5 text-xs text-muted">
      <span role="status" className="truncate">
        {open ? t.voice.listening : t.voice.opening}
      </span>
      <div aria-hidden className="flex h-5 shrink-0 items-center gap-0.5">
        {Array.from({ length: meterLength }, (_, at) => (
          <span
            key={at}
            className={clsx("min-h-0.5 w-0.5 rounded-full", open ? "bg-bad" : "bg-edge")}
            style={{ height: `${100 * (levels.at(at - meterLength) ?? 0)}%` }}
          />
        ))}
      </div>
      <span role="timer" className="tabular-nums">
        {formatClock(Math.floor(seconds))}
      </span>
    </div>
  );
}
