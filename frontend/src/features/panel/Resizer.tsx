import type { KeyboardEvent, PointerEvent } from "react";
import { t } from "@/i18n";
import { panelWidths, usePanel } from "@/state/panel";

const step = 32;

/** The panel's left edge, which the pointer drags and the arrow keys move. */
export function Resizer({ width, room }: { width: number; room: number }) {
  const resize = (wanted: number) =>
    usePanel.setState({ width: Math.round(Math.min(Math.max(wanted, panelWidths.least), room)) });

  function onKeyDown(event: KeyboardEvent) {
    const widths = { ArrowLeft: width + step, ArrowRight: width - step, Home: panelWidths.least, End: room };
    if (!(event.key in widths)) return;
    event.preventDefault();
    resize(widths[event.key as keyof typeof widths]);
  }

  function onPointerDown(event: PointerEvent) {
    event.preventDefault(); // or the drag would select text
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove({ currentTarget, pointerId, clientX }: PointerEvent) {
    if (currentTarget.hasPointerCapture(pointerId)) resize(window.innerWidth - clientX);
  }

  return (
    <div
      role="separator"
      tabIndex={0}
      aria-label={t.panel.resize}
      aria-orientation="vertical"
      aria-valuemin={panelWidths.least}
      aria-valuemax={room}
      aria-valuenow={width}
      onKeyDown={onKeyDown}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onDoubleClick={() => resize(panelWidths.usual)}
      className="absolute inset-y-0 -left-px z-10 w-2 cursor-col-resize touch-none border-l-2 border-transparent transition outline-none hover:border-edge focus-visible:border-l-3 focus-visible:border-accent active:border-accent"
    />
  );
}
