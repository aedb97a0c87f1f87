import type { KeyboardEvent } from "react";

/** Returns the key, unless it belongs to an input method. WebKit ends a composition with a plain key of code 229. */
export const keyOf = ({ key, nativeEvent }: KeyboardEvent) =>
  nativeEvent.isComposing || nativeEvent.keyCode === 229 ? undefined : key;

/** Returns 1 for the key that goes down a list, -1 for the one that goes up, and else 0. */
export const stepOf = (event: KeyboardEvent) => ({ ArrowDown: 1, ArrowUp: -1 })[keyOf(event) ?? ""] ?? 0;

/** Reports whether a key sends a text box. */
export const sends = (event: KeyboardEvent) => keyOf(event) === "Enter" && !event.shiftKey;
