import { useLayoutEffect, type RefObject } from "react";
import { rangesOf } from "@/features/search/ranges";
import type { Place } from "@/state/store";

/** A place this many pixels from the thread's top or bottom is too near to count as in view. */
const margin = 56;

function elementsOf(thread: HTMLElement, { task, part }: Place) {
  const turn = thread.querySelector(`[data-task="${task}"]`);
  return { turn, part: turn?.querySelector(`[data-part="${part}"]`) };
}

/** The host counts in an answer's Markdown, which may have a word more often than what is drawn of it. */
function rangeAt(thread: HTMLElement, place: Place): Range | undefined {
  const { part } = elementsOf(thread, place);
  const ranges = part ? rangesOf(part, place.words ?? []) : [];
  return ranges[place.nth ?? 0] ?? ranges.at(-1);
}

function scrollTo(thread: HTMLElement, place: Place): void {
  const { turn, part } = elementsOf(thread, place);
  const control = turn?.querySelector<HTMLElement>(`[data-control="${place.control}"]`);
  const range = rangeAt(thread, place);
  control?.focus({ preventScroll: true });
  // Code and tables scroll sideways on their own.
  range?.startContainer.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const target = control ?? range ?? part;
  if (!target) return turn?.scrollIntoView({ block: "start" });
  const { top } = target.getBoundingClientRect();
  const view = thread.getBoundingClientRect();
  if (top < view.top + margin || top > view.bottom - margin)
    thread.scrollTop += top - view.top - view.height / 3;
}

/** Marks a place's words all over the thread, also as turns come and go, until the returned function is called. */
function mark(thread: HTMLElement, place: Place, words: string[]): () => void {
  const paint = () => {
    const [all, current] = [new Highlight(), new Highlight()];
    for (const part of thread.querySelectorAll("[data-part]"))
      for (const range of rangesOf(part, words)) all.add(range);
    const range = rangeAt(thread, place);
    if (range) current.add(range);
    CSS.highlights.set("found", all).set("current", current);
  };
  paint();
  const changes = new MutationObserver(paint);
  changes.observe(thread, { childList: true, characterData: true, subtree: true });
  return () => {
    changes.disconnect();
    CSS.highlights.delete("found");
    CSS.highlights.delete("current");
  };
}

/** Shows a place once it is drawn, and then calls onArrived. */
export function useArrival(
  scroller: RefObject<HTMLElement | null>,
  place: Place | undefined,
  onArrived: () => void,
) {
  useLayoutEffect(() => {
    if (!place || !scroller.current) return;
    scrollTo(scroller.current, place);
    onArrived();
    return place.words && mark(scroller.current, place, place.words);
  }, [place, scroller, onArrived]);
}
