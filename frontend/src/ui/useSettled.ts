import { useEffect, useState } from "react";

/** A pause this long ends a burst of typing. */
const pauseMillis = 120;

/** Follows what is typed once typing has paused. */
export function useSettled<T>(text: T): T {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pauseMillis);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
