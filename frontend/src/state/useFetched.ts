import { useEffect, useState } from "react";
import { asError } from "@/bridge";
import { useStore } from "./store";

export interface Fetched<T> {
  /** The latest answer. It stays until the next one comes. */
  value?: T;
  error?: string;
}

/** Asks the host, and asks again whenever fetch, version or the store's revision changes. */
export function useFetched<T>(fetch: () => Promise<T>, version?: number): Fetched<T> {
  const revision = useStore((store) => store.revision);
  const [fetched, setFetched] = useState<Fetched<T>>({});
  useEffect(() => {
    let wanted = true;
    fetch().then(
      (value) => wanted && setFetched({ value }),
      (rejection: unknown) =>
        wanted && setFetched(({ value }) => ({ value, error: asError(rejection).message })),
    );
    return () => {
      wanted = false;
    };
  }, [fetch, version, revision]);
  return fetched;
}
