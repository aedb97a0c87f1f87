import { useEffect, useRef, useState } from "react";
import { focusComposer } from "@/state/focus";

/** Gives an element the focus. If the focus is lost when it goes, it returns to where it came from. */
export function useVisit<T extends HTMLElement>() {
  const element = useRef<T>(null);
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    element.current?.focus();
    return () => {
      if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
      if (document.activeElement === document.body) focusComposer();
    };
  }, [opener]);
  return element;
}
