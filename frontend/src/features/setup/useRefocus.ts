import { useEffect, useRef } from "react";

/** Returns a ref for the button that gets the focus once a form or a removed row has taken it away with it. */
export function useRefocus(away: boolean) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => (away ? () => void setTimeout(() => button.current?.focus()) : undefined), [away]);
  return button;
}
