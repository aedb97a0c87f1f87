import { useEffect, type RefObject } from "react";
import { focusComposer } from "@/state/focus";
import { useStore } from "@/state/store";
import { begin, end, useHold } from "./hold";
import { discard, useTakes } from "./takes";

const dialogIsOpen = () => document.querySelector("[role=dialog]") !== null;

// AltGr arrives as Ctrl+Alt on Windows.
const isShortcut = ({ key, ctrlKey, altKey, shiftKey }: KeyboardEvent) =>
  key.toLowerCase() === "m" && ctrlKey && !altKey && !shiftKey;

/** Ends the hold, or else the open conversation's transcriptions. Reports whether there was any. */
function cancel(): boolean {
  if (useHold.getState().meter) {
    end("cancelled");
    return true;
  }
  const { current } = useStore.getState();
  const waiting = useTakes.getState().filter(({ halt, conversation }) => !halt && conversation === current);
  if (dialogIsOpen()) return false;
  waiting.forEach(discard);
  return waiting.length > 0;
}

/** Holds the microphone on with Ctrl+M, or Space or Enter on its button, and lets go whenever a release could be missed. */
export function useTalkKeys(button: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    /** The key that is down. It outlasts a hold that was ended otherwise, so that its repeats do nothing. */
    let down: string | undefined;
    let withControl = false;

    function onKeyDown(event: KeyboardEvent) {
      const onButton = event.target === button.current && (event.key === " " || event.key === "Enter");
      if (event.key === "Escape" && !event.isComposing && cancel()) return swallow(event);
      if (event.code === down) return swallow(event);
      if (!onButton && (!isShortcut(event) || dialogIsOpen())) return;
      swallow(event);
      if (event.repeat || useHold.getState().meter) return;
      [down, withControl] = [event.code, !onButton];
      if (!onButton) focusComposer();
      begin();
    }
    function onKeyUp({ code, key }: KeyboardEvent) {
      if (down === undefined) return;
      if (code === down || (withControl && key === "Control")) end("released");
      if (code === down) down = undefined;
    }
    function interrupt() {
      down = undefined;
      end("interrupted");
    }

    const listening = new AbortController();
    const { signal } = listening;
    window.addEventListener("keydown", onKeyDown, { capture: true, signal });
    window.addEventListener("keyup", onKeyUp, { capture: true, signal });
    window.addEventListener("blur", interrupt, { signal });
    window.addEventListener("pagehide", interrupt, { signal });
    document.addEventListener("visibilitychange", () => document.hidden && interrupt(), { signal });
    return () => {
      listening.abort();
      interrupt();
    };
  }, [button]);
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
