import { useCallback, useEffect, useEffectEvent, useRef, useState } from "react";

/** A scroller this many pixels from its end counts as being there. */
const slack = 8;

/** The first turn in view, and where in the content it began. */
interface Anchor {
  turn: HTMLElement;
  top: number;
}

function anchorOf(scroller: HTMLElement): Anchor | undefined {
  const turn = [...scroller.querySelectorAll("article")].find(
    ({ offsetTop, offsetHeight }) => offsetTop + offsetHeight > scroller.scrollTop,
  );
  return turn && { turn, top: turn.offsetTop };
}

/**
 * Keeps a scroller at its end until the user scrolls up. The scroller itself changes size as cards come
 * and go, which moves it too, so a move counts as the user's only if no size changed with it.
 *
 * Away from the end, what is in view stays put while turns load above it. The browser's own anchoring
 * would not do: WebKit has none, and Chromium's is off at the very top.
 */
export function useFollow(drawnToEnd: boolean) {
  const scroller = useRef<HTMLElement>(null);
  const following = useRef(true);
  const anchor = useRef<Anchor>(undefined);
  const [away, setAway] = useState(false);
  const hasEnd = useEffectEvent(() => drawnToEnd);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => ({
      top: element.scrollTop,
      inner: element.scrollHeight,
      outer: element.clientHeight,
    });
    let last = measure();

    const hold = () => {
      const { turn, top = 0 } = anchor.current ?? {};
      if (turn?.isConnected && turn.offsetTop !== top) element.scrollTop += turn.offsetTop - top;
    };
    const settle = () => {
      last = measure();
      following.current ||= hasEnd() && last.inner - last.outer - last.top <= slack;
      anchor.current = following.current ? undefined : anchorOf(element);
      setAway(!following.current);
    };
    const onScroll = () => {
      hold();
      const now = measure();
      if (now.top < last.top && now.inner === last.inner && now.outer === last.outer)
        following.current = false;
      settle();
    };
    // A fast stream changes a size in every frame, and the wheel must still win.
    const onWheel = (event: WheelEvent) => {
      if (event.deltaY < 0) following.current = false;
    };
    const sizes = new ResizeObserver(() => {
      if (following.current) element.scrollTop = element.scrollHeight;
      else hold();
      settle();
    });

    for (const box of [element, ...element.children]) sizes.observe(box);
    element.addEventListener("scroll", onScroll);
    element.addEventListener("wheel", onWheel, { passive: true });
    return () => {
      sizes.disconnect();
      element.removeEventListener("scroll", onScroll);
      element.removeEventListener("wheel", onWheel);
    };
  }, []);

  const follow = useCallback(() => {
    following.current = true;
    anchor.current = undefined;
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);
  /** Stops following, and holds what is in view now. */
  const release = useCallback(() => {
    following.current = false;
    if (scroller.current) anchor.current = anchorOf(scroller.current);
  }, []);
  return { scroller, away, follow, release };
}
