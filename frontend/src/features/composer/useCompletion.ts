import { useState, type KeyboardEvent } from "react";
import { flushSync } from "react-dom";
import { composerBox } from "@/state/focus";
import { setDraft, useStore } from "@/state/store";
import { sends } from "@/ui/keys";
import { offerCommands } from "./commands";
import { listId, optionId } from "./Completions";
import { useMentions } from "./mentions";

/** Follows the caret in a draft, and offers what "@" or "/" may stand for there. */
export function useCompletion(draft: string) {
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
  const offer = dismissed ? undefined : before === draft ? (offerCommands(draft) ?? mentions) : mentions;
  const count = offer?.completions.length ?? 0;
  const active = Math.min(index, count - 1);

  /** Returns whether the key was the list's. */
  const press = (event: KeyboardEvent): boolean => {
    const { key, shiftKey, nativeEvent } = event;
    if (!offer || nativeEvent.isComposing) return false;
    const accepts = sends(event) || (key === "Tab" && !shiftKey);
    if (key === "Escape") dismiss();
    else if (accepts && offer.stale) return true;
    else if (count === 0) return false;
    else if (accepts) offer.completions[active]?.choose();
    else if (key === "ArrowDown") point((active + 1) % count);
    else if (key === "ArrowUp") point((active + count - 1) % count);
    else return false;
    return true;
  };

  const aria = count > 0 && { "aria-controls": listId, "aria-activedescendant": optionId(active) };
  return { offer, active, point, press, setCaret, aria };
}
