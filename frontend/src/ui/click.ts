import type { MouseEvent } from "react";

/**
 * Ignores all but the first click of a double click. A button that takes another's place needs this,
 * or it would get the second half of a click that was meant for the other.
 */
export const singleClick = (handler: () => void) => (event: MouseEvent) => {
  if (event.detail <= 1) handler();
};
