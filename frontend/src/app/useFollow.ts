import { useCallback, useEffect, useRef, useState } from "react";

/** A scroller this many pixels from its end counts as being there. */
const slack = 8;

/**
 * Keeps a scroller at its end until the user scrolls up. The scroller itself changes size as cards come
 * and go, which moves it too, so a move counts as the user's only if no size changed with it.
 */
export function useFollow() {
  const scroller = useRef<HTMLElement>(null);
  const following = useRef(true);
  const [away, setAway] = useState(false);

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const measure = () => ({
      top: element.scrollTop,
      inner: element.scrollHeight,
      outer: element.clientHeight,
    });
    let last = measure();

    const settle = () => {
      last = measure();
      following.current ||= last.inner - last.outer - last.top <= slack;
      setAway(!following.current);
    };
    const onScroll = () => {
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
    scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  }, []);
  const release = useCallback(() => {
    following.current = false;
  }, []);
  return { scroller, away, follow, release };
}
