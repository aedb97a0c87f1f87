import { useEffect, useState } from "react";

/** Goes up whenever the host sends the word that listen is for. */
export function useNews(listen: (listener: () => void) => () => void): number {
  const [version, setVersion] = useState(0);
  useEffect(() => listen(() => setVersion((before) => before + 1)), [listen]);
  return version;
}
