import { flushSync } from "react-dom";
import { composerBox } from "@/state/focus";
import { setDraft, useStore } from "@/state/store";

/** Scripts, and their punctuation, that put no space between words. */
const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\uff00-\uffef]/u;

function gap(left: string, right: string): string {
  const joint = left.slice(-1) + right.slice(0, 1);
  return /^[^\s([][^\s.,;:!?)\]]$/.test(joint) && !unspaced.test(joint) ? " " : "";
}

/** Puts words into a conversation's draft: at the caret if it is shown, and else at the end. It replaces nothing. */
export function insert(words: string, conversation: string | undefined): void {
  const { drafts, current } = useStore.getState();
  const draft = drafts[conversation ?? ""] ?? "";
  const box = current === conversation ? composerBox.current : null;
  const at = box?.selectionEnd ?? draft.length;
  const [before, after] = [draft.slice(0, at), draft.slice(at)];
  const upToCaret = before + gap(before, words) + words;
  flushSync(() => setDraft(upToCaret + gap(words, after) + after, conversation));
  // In WebKit, moving the caret would also take the focus.
  if (box && box === document.activeElement) box.setSelectionRange(upToCaret.length, upToCaret.length);
}
