import { useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { composerBox } from "@/state/focus";
import { setDraft, useStore } from "@/state/store";
import { sends } from "@/ui/keys";
import type { Sender } from "./commands";
import { listId, optionId } from "./Completions";
import { useMentions } from "./mentions";
import { useCommands } from "./useCommands";

/** Follows the caret in a draft, and offers what "@" or "/" may stand for there. */
export function useCompletion(draft: string, send: Sender) {
  const [caret, setCaret] = useState(0);
  const before = draft.slice(0, caret);
  // Both the choice and a dismissal last only as long as the text does.
  const [state, setState] = useState({ before, index: 0, dismissed: false });
  const { index, dismissed } = state.before === before ? state : { index: 0, dismissed: false };
  const point = (index: number) => setState({ before, index, dismissed: false });
  const dismiss = () => setState({ before, index: 0, dismissed: true });

  const replace = (from: number, text: string) => {
    flushSync(() => setDraft(draft.slice(0, from) + text + draft.slice(caret), useStore.getState().current));
    composerBox.current?.setSelectionRange(from + text.length, from + text.length);
    setCaret(from + text.length);
  };
  const mentions = useMentions(before, replace);
  const commands = useCommands(before === draft && !mentions ? draft : undefined, replace, send);
  const offer = dismissed ? undefined : (mentions ?? commands);
  const count = offer?.completions.length ?? 0;
  const active = Math.min(index, count - 1);
  const shown = count > 0 || offer?.empty !== undefined;

  /** Returns whether the key was the list's. */
  const press = (event: KeyboardEvent): boolean => {
    const { key, shiftKey, nativeEvent } = event;
    if (!offer || nativeEvent.isComposing) return false;
    const accepts = sends(event) || (key === "Tab" && !shiftKey);
    const completion = offer.completions[active];
    if (key === "Escape" && shown) dismiss();
    else if (accepts && event.repeat) return true; // or a key that is held would go on to run what it completed
    else if (sends(event) && offer.stale) offer.hurry?.();
    else if (accepts && offer.stale) return true;
    else if (!completion) return false;
    else if (accepts) (key === "Tab" ? (completion.fill ?? completion.choose) : completion.choose)();
    else if (key === "ArrowDown") point((active + 1) % count);
    else if (key === "ArrowUp") point((active + count - 1) % count);
    else return false;
    return true;
  };

  const aria = count > 0 && { "aria-controls": listId, "aria-activedescendant": optionId(active) };
  return { offer: shown ? offer : undefined, active, point, press, setCaret, aria };
}
