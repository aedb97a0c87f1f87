import { useEffect, type ComponentType } from "react";
import { create } from "zustand";

/**
 * Returns a component whose code is loaded when it is first shown, and that shows nothing until then.
 * React's lazy would hold it back for 300 ms, to spare the eye a spinner that local files do not need.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const useCode = create<{ Loaded?: ComponentType<Props>; failure?: Error }>(() => ({}));
  const preload = () =>
    void load().then(
      (Loaded) => useCode.setState({ Loaded }),
      (cause: unknown) =>
        useCode.setState({ failure: new Error("cannot load a part of the window", { cause }) }),
    );
  function OnDemand(props: Props) {
    const { Loaded, failure } = useCode();
    useEffect(preload, []);
    if (failure) throw failure;
    return Loaded && <Loaded {...props} />;
  }
  return Object.assign(OnDemand, { preload });
}
