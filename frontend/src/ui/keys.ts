import type { KeyboardEvent } from "react";

/** Reports whether a key sends a text box. WebKit ends an IME composition with a plain Enter of code 229. */
export const sends = ({ key, shiftKey, nativeEvent }: KeyboardEvent) =>
  key === "Enter" && !shiftKey && !nativeEvent.isComposing && nativeEvent.keyCode !== 229;
