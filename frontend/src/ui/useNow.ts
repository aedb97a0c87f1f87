import { useEffect, useState } from "react";

/** Returns the time in milliseconds, and renders again at the given interval while the page is visible. */
export function useNow(everyMillis: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    let timer: number | undefined;
    const tick = () => setNow(Date.now());
    const follow = (event?: Event) => {
      clearInterval(timer);
      if (document.hidden) return;
      timer = window.setInterval(tick, everyMillis);
      if (event) tick();
    };
    follow();
    document.addEventListener("visibilitychange", follow);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", follow);
    };
  }, [everyMillis]);
  return now;
}
